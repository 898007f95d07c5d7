#pragma once

#include "app/steps/hum/hum_frames.h"

namespace phasor {

/// The share of `measured` that is hum: what is steady, beyond chance, and in step with the rest.
Eigen::ArrayXXcf humAmplitudes(const Harmonics& measured, double cyclesPerSample,
                               const Progress& progress);

} // namespace phasor
