#include "ui/workspaces/image/image_workspace.h"

#include "ui/views/pane.h"
#include "ui/views/plot_view.h"

namespace phasor {

ImageWorkspace::ImageWorkspace(std::unique_ptr<Document> document, Worker& worker)
    : Workspace(std::move(document), worker) {
    setPanes(new Pane(tr("Result"), new PlotView), new Pane(tr("Spectrum"), new PlotView));
}

void ImageWorkspace::refresh() {}

} // namespace phasor
