#pragma once

#include "ui/views/plot_view.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

/// The result and the removed part of the whole record, and the spectrum and the peaks as they are
/// in view.
std::vector<Export> signalExports(SignalModel& model, const PlotView& spectrumPlot);

} // namespace phasor
