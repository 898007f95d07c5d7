#pragma once

#include "app/data/image.h"

#include <QImage>

namespace phasor {

/// Keeps 16-bit and float depth. A palette is looked up, and a picture stored as grey stays grey.
Image fromQImage(const QImage& picture);

/// One page as a picture. Unsigned 8- and 16-bit samples keep their values; other types are
/// stretched from their least to their greatest finite value.
QImage toQImage(const Image& image, int page = 0);

} // namespace phasor
