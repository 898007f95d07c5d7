#pragma once

#include "app/data/image.h"

#include <QPointF>

#include <complex>

namespace phasor {

/// Frequency, period in pixels and in physical units, angle, level and phase. `frequency` is in
/// cycles per pixel, and `bin` is scaled as the exported spectrum is.
QString spectrumReadout(const ImageInfo& image, QPointF frequency, std::complex<double> bin);

/// A pixel's place and its original values.
QString pixelReadout(const Image& image, int page, QPoint pixel);

} // namespace phasor
