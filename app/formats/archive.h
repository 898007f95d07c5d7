#pragma once

#include "app/data/source.h"
#include "app/formats/input.h"

namespace phasor {

/// The files in a zip or a tar, or the one in a compressed stream. Links are not among them.
class Archive {
public:
    struct Member {
        QString name;
        double size = 0; ///< as the archive states it; 0 if it does not
    };

    /// It refers to `input`.
    explicit Archive(const Input& input, const Progress& progress = {});

    const std::vector<Member>& members() const { return m_members; }
    bool has(const QString& name) const;
    /// Empty if there is no such member.
    QByteArray content(const QString& name) const;

private:
    const Input& m_input;
    Progress m_progress;
    std::vector<Member> m_members;
};

/// Whether the input is a zip that has a member whose name contains `part`. It is only a glance.
bool isZipWith(const Input& input, std::string_view part);

/// The member that the options name, or the likeliest. What is left of the name, after a colon,
/// stays in the options for that member's own reader.
Input unpack(const Input& input, ReadOptions& options, Progress& progress);

void writeZip(const std::vector<std::pair<QString, QByteArray>>& members, const QString& path,
              const Progress& progress);

} // namespace phasor
