#pragma once

#include "app/steps/denoise/denoise_image.h"
#include "app/steps/recipe.h"
#include "app/steps/waves/wave_set.h"
#include "gpu/mask.h"

// A recipe's filters in an image's own terms: cycles per pixel.

namespace phasor {

/// The gains of the enabled filters. Automatic cut-offs must have been filled in.
gpu::Mask maskOf(const Recipe& recipe, const Sampling& sampling);

/// The waves that are subtracted before the transform.
std::vector<PixelWave> wavesOf(const Recipe& recipe, const Sampling& sampling);

/// One of each mirror pair, folded into the spectrum.
std::vector<gpu::Notch> notchesOf(const Lattice& lattice, const Sampling& sampling);

/// Pages are one pixel apart unless the calibration says otherwise.
gpu::Spacing spacingOf(const ImageInfo& image);

/// What Denoise is to remove, if it is.
std::optional<DenoiseSettings> denoiseSettingsOf(const Recipe& recipe);

} // namespace phasor
