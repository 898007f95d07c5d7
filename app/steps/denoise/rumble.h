#pragma once

#include "app/steps/denoise/noise.h"

namespace phasor {

/// Steady random noise at the low end of a recording, measured in the pauses of what lies above it.
/// None where there are no pauses, or where it adds little to the `hiss`.
NoiseModel findRumble(const Channel& channel, double rate, const NoiseFloor& hiss, Job& job);

} // namespace phasor
