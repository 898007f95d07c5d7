#pragma once

#include "app/analysis/image/spectrum.h"
#include "app/io/figure.h"

namespace phasor {

/// The spectrum with axes and a colour bar: its phase if `options` asks for that, otherwise its
/// level. The axes are in physical units where the image is calibrated.
Figure spectrumFigure(const Image& image, const SpectrumOptions& options, Job& job);

/// The same values with no frame, one pixel a bin.
QImage spectrumPicture(const ImageSpectrum& spectrum, SpectrumPart part);

/// The level in at most `side` x `side` pixels, each showing the highest of its bins.
QImage spectrumThumbnail(const ImageSpectrum& spectrum, int side);

} // namespace phasor
