#pragma once

#include "app/analysis/image/summits.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// A line or wedge against stripes of no fixed spacing, such as scan lines and curtaining, if the
/// picture has them. `contrast` is its standard deviation.
///
/// The spectrum alone cannot tell them from a few long edges. But stripes are nearly everywhere, so
/// they are found from the median over many short runs, and the spectrum only sizes the filter.
std::optional<Filter> findStripes(const Raster& picture, const Magnitudes& magnitudes,
                                  double contrast);

} // namespace phasor
