#pragma once

#include <QLockFile>
#include <QStringList>

namespace phasor {

/// Files that must not be written to: inputs, and all that they refer to.
class Inputs {
public:
    Inputs() = default;
    explicit Inputs(const QStringList& paths);

    /// Throws UsageError if writing `output` would replace one of them, by any name or link.
    void checkSparedBy(const QString& output) const;

private:
    QStringList m_files;
};

/// A name that Phasor picks. It is free, or holds what Phasor wrote there for the same `origin`
/// and nobody has changed since; the user's data folder keeps the record of that. Other processes
/// that want the name wait for as long as this lives.
class PickedName {
public:
    /// The name is `wanted`, unless that is someone else's or `isContested`. Then it gains `hint`
    /// and a code that depends on `origin` alone.
    PickedName(const QString& wanted, const QString& origin, const QString& hint,
               bool isContested = false);

    const QString& path() const { return m_path; }
    /// Call once the file is written.
    void record() const;

private:
    QString m_origin;
    QLockFile m_lock;
    QString m_path;
};

} // namespace phasor
