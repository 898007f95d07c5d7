#include "ui/workspaces/stroke/stroke_workspace.h"

#include "ui/views/pane.h"
#include "ui/views/plot_view.h"

namespace phasor {

StrokeWorkspace::StrokeWorkspace(std::unique_ptr<Document> document, Worker& worker)
    : Workspace(std::move(document), worker) {
    setPanes(new Pane(tr("Result"), new PlotView), new Pane(tr("Spectrum"), new PlotView));
}

void StrokeWorkspace::refresh() {}

} // namespace phasor
