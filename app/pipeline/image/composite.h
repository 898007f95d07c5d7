#pragma once

#include "app/data/plane.h"
#include "app/pipeline/image/picture_look.h"

namespace phasor {

/// The pages that hold the channels of `page`'s place in a stack; it alone where there are none.
std::vector<int> channelPagesOf(const ImageInfo& image, int page);

/// Grey pages of one size, each stretched over its range and added in a colour of its own, as a
/// Picture holds them.
std::vector<std::uint32_t> compositeOf(std::span<const Image> pages,
                                       std::span<const std::pair<double, double>> ranges,
                                       const Area& area, double gamma);

} // namespace phasor
