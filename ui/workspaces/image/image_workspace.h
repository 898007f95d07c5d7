#pragma once

#include "ui/workspaces/workspace.h"

namespace phasor {

class ImageWorkspace : public Workspace {
    Q_OBJECT

public:
    ImageWorkspace(std::unique_ptr<Document> document, Worker& worker);

protected:
    void refresh() override;
};

} // namespace phasor
