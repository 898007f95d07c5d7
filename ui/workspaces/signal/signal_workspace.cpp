#include "ui/workspaces/signal/signal_workspace.h"

#include "ui/views/pane.h"
#include "ui/views/plot_view.h"

namespace phasor {

SignalWorkspace::SignalWorkspace(std::unique_ptr<Document> document, Worker& worker)
    : Workspace(std::move(document), worker) {
    setPanes(new Pane(tr("Result"), new PlotView), new Pane(tr("Spectrum"), new PlotView));
}

void SignalWorkspace::refresh() {}

} // namespace phasor
