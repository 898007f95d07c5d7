#pragma once

#include "app/data/frequency.h"
#include "app/data/image.h"

namespace phasor {

struct Step;

/// The unit of frequency that suits a picture: "/nm", "/µm", "lpi", or "/px" where it has no scale,
/// or a resolution so low that it is a mere default.
QString ownUnitOf(const ImageInfo& image);

/// The size of a pixel where the picture has such a unit, and otherwise 1 px.
PixelSize rulerOf(const ImageInfo& image);

/// With frequencies in that unit in place of cycles per pixel, if the pixels are square.
Step inOwnUnit(Step step, const ImageInfo& image);

/// "4.04 px at 45°" or "150 lpi at 45°" for a wave; its two frequencies where their units differ.
QString spacingText(const Frequency& fx, const Frequency& fy);

} // namespace phasor
