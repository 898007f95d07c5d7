#pragma once

#include "app/data/image.h"

#include <QPointF>
#include <QString>

#include <complex>

namespace phasor {

/// Frequency, period in pixels and in physical units, angle, level and phase. `frequency` is in
/// cycles per pixel, and `bin` is scaled as the exported spectrum is.
QString spectrumReadout(const ImageInfo& image, QPointF frequency, std::complex<double> bin);

/// A pixel's place and its original values.
QString pixelReadout(const Image& image, int page, QPoint pixel);
/// What follows that; empty outside the result.
QString resultReadout(const Image& result, QPoint pixel);

/// "4.04 px (149 lpi)" for a frequency in cycles per pixel, in the units of the image.
QString periodText(const ImageInfo& image, double fx, double fy);

/// "cycles/mm" for "/mm".
QString frequencyUnitText(const QString& unit);

} // namespace phasor
