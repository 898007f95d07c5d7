#pragma once

#include "ui/workspaces/workspace.h"

namespace phasor {

class SignalWorkspace : public Workspace {
    Q_OBJECT

public:
    SignalWorkspace(std::unique_ptr<Document> document, Worker& worker);

protected:
    void refresh() override;
};

} // namespace phasor
