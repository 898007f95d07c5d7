#pragma once

#include <QLockFile>
#include <QStringList>

namespace phasor {

/// Where one run of the program autosaves its unsaved work, as project files. A lock marks the
/// folder as in use, so one whose lock is stale was left by a crash.
class RecoveryFolder {
public:
    RecoveryFolder();
    /// Removes the folder and what is in it.
    ~RecoveryFolder();

    /// A name that no other file in the folder has or will have.
    QString newPath();

    /// The projects that crashed runs left. They stay on disk until the caller removes them, and
    /// are hidden from other runs for as long as this one lives.
    QStringList claimAbandoned();

private:
    QString m_folder;
    QLockFile m_lock;
    std::vector<std::unique_ptr<QLockFile>> m_claims;
    int m_count = 0;
};

} // namespace phasor
