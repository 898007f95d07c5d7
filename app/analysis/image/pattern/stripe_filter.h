#pragma once

#include "app/analysis/image/summits.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// The Line or Wedge that takes most of a ridge of stripes and least of the picture, if any does
/// more good than harm. The ridge lies within a few degrees of `degrees`, and was seen at
/// frequencies up to `top`. `unedged` is the spectrum with the picture's strong edges held down.
std::optional<Filter> stripeFilter(const Magnitudes& magnitudes, const Magnitudes& unedged,
                                   double degrees, double top);

} // namespace phasor
