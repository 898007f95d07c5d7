#pragma once

#include "app/steps/pattern/specimen.h"
#include "app/steps/recipe.h"

namespace phasor {

/// The Line or Wedge that takes most of a ridge of stripes and least of the picture, if any does
/// more good than harm. The ridge lies within a few degrees of `degrees`, and was seen at
/// frequencies up to `top`. `unedged` is the spectrum with the picture's strong edges held down.
std::optional<Step> stripeFilter(const Magnitudes& magnitudes, const Magnitudes& unedged,
                                 double degrees, double top);

/// A Level, where a few single lines are all that is wrong with a flat floor.
std::optional<Step> findBadLines(const Specimen& specimen);

/// The steps against stripes of no fixed spacing, such as scan lines, curtaining and shadows: a
/// Level where they run along rows or columns, and otherwise a Line or a Wedge.
///
/// The spectrum alone cannot tell them from a few long edges. But stripes are nearly everywhere, so
/// they are found from medians over the picture.
std::vector<Step> findStripes(const Specimen& specimen, const Magnitudes& magnitudes, Job& job);

} // namespace phasor
