#pragma once

#include "app/analysis/job.h"
#include "app/recipe/recipe.h"

namespace phasor {

Image filterImage(const Recipe& recipe, const Image& image, Job& job);

} // namespace phasor
