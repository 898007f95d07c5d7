#pragma once

#include "app/steps/hum/hum_frames.h"

#include <optional>

namespace phasor {

struct FoundHum {
    double cyclesPerSample = 0; ///< the usual one
    Eigen::ArrayXd track;       ///< a rough one
};

/// Looks for lines that keep their phase, near the frames' frequency and its multiples. A note
/// comes and goes; hum lasts, or is on the nominal frequency for seconds on end. In sound it has
/// to be within 1.2% of that, as the nearest notes lie 2% from the mains.
std::optional<FoundHum> searchForHum(const HumFrames& frames, bool isSound, Job& job);

} // namespace phasor
