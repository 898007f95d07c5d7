#pragma once

#include "app/analysis/image/plane.h"
#include "app/analysis/job.h"
#include "app/data/image.h"

#include <QRect>

#include <complex>

namespace phasor {

/// The middle value of a channel, or of the luma, where it dwarfs the spread about it; otherwise 0.
double pedestalOf(const Image& image, int page, std::optional<int> channel);

// These two put the mean in place of samples that are not finite, with a warning, and set a large
// offset apart as the raster's origin.
Raster lumaRaster(const Image& image, int page, Progress& progress);
Raster channelRaster(const Image& image, int page, int channel, Progress& progress);

/// The part of one page that lies in `area`, which must be inside the image.
Image croppedPage(const Image& image, int page, const QRect& area);
Raster croppedRaster(const Raster& picture, const QRect& area);

/// As NumPy's rfft2, and its inverse.
std::vector<std::complex<float>> halfSpectrum(const Raster& picture, Job& job);
Raster fromHalfSpectrum(std::span<const std::complex<float>> half, int width, int height, Job& job);

double meanOf(std::span<const float> values);

} // namespace phasor
