#pragma once

#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

/// Chooses what stands on the right of a signal's tab: the spectrum, that of the envelope, or any
/// measurement that suits the signal.
QWidget* makeMeasurementChooser(SignalModel& model);

} // namespace phasor
