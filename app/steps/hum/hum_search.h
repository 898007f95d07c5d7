#pragma once

#include "app/steps/hum/hum_frames.h"

#include <optional>

namespace phasor {

struct FoundHum {
    double cyclesPerSample = 0; ///< the usual one
    Eigen::ArrayXd track;       ///< a rough one
};

/// Looks for lines that keep their phase, near the frames' frequency and its multiples. A note
/// comes and goes; hum lasts, or is on the nominal frequency for seconds on end.
std::optional<FoundHum> searchForHum(const HumFrames& frames, Job& job);

} // namespace phasor
