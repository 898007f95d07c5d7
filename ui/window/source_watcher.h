#pragma once

#include <QFileSystemWatcher>

namespace phasor {

class Opener;
class Worker;
class Workspace;

/// Tells a tab when the file that it shows is no longer what was read.
class SourceWatcher {
public:
    SourceWatcher(Worker& worker, Opener& opener) : m_worker(worker), m_opener(opener) {}

    /// Until the tab closes, which it must before this ends.
    void watch(Workspace& workspace);

private:
    void tell(Workspace& workspace, const QString& fingerprint);

    Worker& m_worker;
    Opener& m_opener;
    QFileSystemWatcher m_watcher;
    QStringList m_watched; ///< once for each tab
};

} // namespace phasor
