#pragma once

#include "app/analysis/job.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// Subtracts the recipe's sinusoids, masks the spectrum, denoises, and spares what is protected.
/// The result has the image's size, depth, alpha and calibration.
Image filterImage(const Recipe& recipe, const Image& image, Job& job);

} // namespace phasor
