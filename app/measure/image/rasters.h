#pragma once

#include "app/data/image.h"
#include "app/data/job.h"
#include "app/data/plane.h"

#include <QRect>

#include <complex>

namespace phasor {

/// The middle value of a channel, or of the luma, where it dwarfs the spread about it; otherwise 0.
double pedestalOf(const Image& image, int page, std::optional<int> channel);

// These two put the mean in place of samples that are not finite, with a warning, and set a large
// offset apart as the raster's origin.
Raster lumaRaster(const Image& image, int page, Progress& progress);
Raster channelRaster(const Image& image, int page, int channel, Progress& progress);

/// The same with its holes, as NaN.
Raster channelWithHoles(const Image& image, int page, int channel);

/// The image with what `make` gives for each colour channel of each page. Warns of clipping.
Image mappedChannels(const Image& image, Job& job,
                     const std::function<Raster(int page, int channel, Job&)>& make);
/// The image with what `make` gives for the part inside any blank frame or bar that ends abruptly.
Image insideFrame(const Image& image, const std::function<Image(const Image&)>& make);
void warnOfClipped(std::size_t clipped, const Image& image, Progress& progress);

Raster croppedRaster(const Raster& picture, const QRect& area);

/// As NumPy's rfft2, and its inverse.
std::vector<std::complex<float>> halfSpectrum(const Raster& picture, Job& job);
Raster fromHalfSpectrum(std::span<const std::complex<float>> half, int width, int height, Job& job);

/// Throws Error where the values sum to nothing.
void scaleToUnitSum(Raster& weights);

} // namespace phasor
