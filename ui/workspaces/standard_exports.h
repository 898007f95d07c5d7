#pragma once

#include "ui/workspaces/workspace.h"

namespace phasor {

class LiveSignal;

/// The exports that every workspace has, through the same functions as the command line: the
/// result, what each pane shows, each measurement, and the removed part. The first of `panes` is
/// the spectrum. `live` may have the result already.
std::vector<Export> standardExports(Workspace& workspace, std::vector<PaneContent> panes,
                                    const std::shared_ptr<LiveSignal>& live = {});

/// Of a measurement as it is set in the workspace.
std::function<Export::Reporter()> reportOf(Workspace& workspace, const Measurement& usual);

/// For a figure that is at hand.
Export::Reporter reporterOf(Figure figure);
Export::Reporter reporterOf(Table table);

/// Its numbers, as the tab has it set.
Export measurementExport(Workspace& workspace, const Measurement& usual);

} // namespace phasor
