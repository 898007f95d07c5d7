#pragma once

#include "ui/workspaces/workspace.h"

namespace phasor {

class StrokeWorkspace : public Workspace {
    Q_OBJECT

public:
    StrokeWorkspace(std::unique_ptr<Document> document, Worker& worker);

protected:
    void refresh() override;
};

} // namespace phasor
