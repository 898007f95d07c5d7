#pragma once

#include "app/data/image.h"
#include "app/data/progress.h"
#include "app/data/strokes.h"

namespace phasor {

/// The outer outlines of whatever stands out from an image's background, the largest first, as
/// closed strokes in pixels. Transparency tells the two apart where there is any, and brightness
/// otherwise. Holes and specks are left out. Throws Error where nothing stands out.
Strokes traceSilhouette(const Image& image, const Progress& progress = {});

} // namespace phasor
