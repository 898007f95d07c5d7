#pragma once

#include "app/data/image.h"

#include <array>
#include <string_view>

namespace phasor {

/// None for the densities that programs write when they know nothing: 72 and 96 to the inch.
std::optional<PixelSize> pixelSizeFromDpi(double x, double y);

/// In inches if the density is a whole number of dots to the inch, and otherwise in a metric unit.
std::optional<PixelSize> pixelSizeFromDotsPerMetre(double x, double y);

/// In the unit that suits it. None unless `x` and `y` are above zero.
std::optional<PixelSize> pixelSizeInMetres(double x, double y, double z = 0);

/// None if the pixel size is not a length.
std::optional<std::array<double, 2>> dotsPerMetre(const std::optional<PixelSize>& size);

/// "x y unit", for formats whose own fields would round the size or lose its unit.
QByteArray pixelSizeNote(const PixelSize& size);
std::optional<PixelSize> pixelSizeFromNote(std::string_view note);

/// What Phasor uses of an EXIF block.
struct Exif {
    int orientation = 1;
    std::optional<PixelSize> pixelSize;
    bool fromCamera = false; ///< a photograph's "300 dpi" says nothing about its subject
};

/// Reads the TIFF structure of an EXIF block, leaving at their defaults whatever it lacks.
Exif parseExif(std::string_view block);

} // namespace phasor
