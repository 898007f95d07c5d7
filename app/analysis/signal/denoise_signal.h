#pragma once

#include "app/analysis/signal/noise.h"

namespace phasor {

/// Attenuates each bin of the short-time spectrum by how much of its neighbourhood's power is
/// noise, in place. `strength` multiplies the noise's amplitude.
void denoiseChannel(Channel& channel, const NoiseModel& noise, double strength, Job& job);

} // namespace phasor
