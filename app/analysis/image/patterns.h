#pragma once

#include "app/analysis/job.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// The filters that remove periodic patterns; none when there is no pattern.
std::vector<Filter> findPatterns(const Image& image, Job& job);

} // namespace phasor
