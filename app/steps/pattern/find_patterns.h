#pragma once

#include "app/steps/recipe.h"

namespace phasor {

/// The steps that remove the patterns of one page: a Wave for each sharp peak, an ImageNotch for
/// each broad one, a low-pass above a print screen, and a Level, Line or Wedge for stripes. Each
/// has the area that its pattern covers as its scope. None when there is no pattern.
std::vector<Step> findPatterns(const Image& image, int page, Job& job);

/// The same for every page. Each filter acts only on the pages that it was found on.
std::vector<Step> findPatterns(const Image& image, Job& job);

/// A measured frequency, without the digits that mean nothing.
Frequency cyclesPerPixel(double value);
/// To two digits, for widths.
Frequency roughCyclesPerPixel(double value);

} // namespace phasor
