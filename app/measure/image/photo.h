#pragma once

#include "app/data/image.h"
#include "app/data/progress.h"
#include "app/report/figure.h"

namespace phasor {

/// The size in the world of that many of the image's pixels, as a photo with no picture yet.
FigurePhoto photoFrame(const ImageInfo& image, QSizeF pixels);

/// A page as it would be shown, shrunk to what a print can hold.
FigurePhoto photoOf(const Image& image, int page, Progress& progress);

} // namespace phasor
