#pragma once

#include "app/steps/denoise/method.h"
#include "app/steps/denoise/noise_sites.h"

namespace phasor::denoising {

/// The noise of a picture, as it is.
struct PictureNoise {
    /// For each component, the standard deviation that white noise of the same density would have.
    /// None where there is no noise to measure.
    std::vector<Bands> levels;
    BrightnessLaw law;
    double meanFactor = 1; ///< the law's, over the picture

    /// At a frequency in cycles per pixel.
    double levelAt(std::size_t component, double frequency) const;
    /// The same of the luma, over the whole picture.
    double lumaLevelAt(double frequency) const;
};

/// `patch`, unless it is empty, is known to hold nothing but noise. Otherwise the calmest places
/// are found. It reads a bounded number of pixels, however large the planes are.
PictureNoise measureNoise(std::span<const Plane> channels, const QRect& patch = {},
                          const IsFilled& isFilled = {});

} // namespace phasor::denoising
