#pragma once

#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

/// The measured channel's name, unit and sensitivity, and the unit of an axis that states none.
QWidget* makeUnitsForm(SignalModel& model);

} // namespace phasor
