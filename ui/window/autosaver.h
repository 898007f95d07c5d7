#pragma once

#include "app/document/project/recovery.h"
#include "ui/workspaces/workspace.h"

namespace phasor {

/// Keeps a copy of each tab's unsaved work in the recovery folder, a few seconds behind at most.
class Autosaver : public QObject {
    Q_OBJECT

public:
    explicit Autosaver(Worker& worker);

    /// Follows the tab until it closes. `recoveredFrom` is removed once a new copy stands in for
    /// it.
    void watch(Workspace& workspace, const QString& recoveredFrom = {});

    /// A notice that offers the work that a crash left, if there is any.
    std::optional<Notice> recoveryOffer(const std::function<void(const QString&)>& recover);

private:
    Worker& m_worker;
    /// Shared with the jobs that write into it.
    std::shared_ptr<RecoveryFolder> m_folder = std::make_shared<RecoveryFolder>();
};

} // namespace phasor
