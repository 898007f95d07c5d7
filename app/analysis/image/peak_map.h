#pragma once

#include "app/analysis/image/plane.h"
#include "app/data/image.h"
#include "app/data/progress.h"

namespace phasor {

/// Where a frequency lives: its amplitude in a page's luma, on a coarse grid that spans the picture
/// evenly. `fx` and `fy` are in cycles per pixel, and not both zero.
Raster peakMap(const Image& image, int page, double fx, double fy, Progress& progress);

} // namespace phasor
