#pragma once

#include "app/analysis/image/pattern/specimen.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// A line or wedge against stripes of no fixed spacing, such as scan lines and curtaining, if the
/// picture has them.
///
/// The spectrum alone cannot tell them from a few long edges. But stripes are nearly everywhere, so
/// they are found from the median over many short runs, and the spectrum only sizes the filter.
std::optional<Filter> findStripes(const Specimen& specimen, const Magnitudes& magnitudes, Job& job);

} // namespace phasor
