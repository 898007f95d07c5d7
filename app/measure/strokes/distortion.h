#pragma once

#include "app/data/progress.h"
#include "app/data/strokes.h"

#include <optional>

namespace phasor {

/// What smoothing did to a stroke.
struct Distortion {
    std::optional<double> area; ///< the relative change, for a loop that does not cross itself
    double length = 0;          ///< the relative change
    double deviation = 0;       ///< the furthest that an original point lies from the result
    std::optional<double> ends; ///< the further that an end of an open stroke moved
};

Distortion measureDistortion(const Stroke& original, const Stroke& result,
                             const Progress& progress = {});

} // namespace phasor
