#pragma once

#include "app/data/image.h"
#include "app/data/job.h"

namespace phasor {

struct ImageShift {
    double dx = 0; ///< pixels to the right
    double dy = 0; ///< pixels down
    /// The correlation of the two images' detail where they overlap: 1 for the same, 0 unrelated.
    double match = 0;
};

/// How far `moved` is from `fixed`, by phase correlation of their luma: moved(x, y) is
/// fixed(x - dx, y - dy). Sizes and brightness may differ. Throws Error where they match no
/// better than chance.
ImageShift findShift(const Image& fixed, const Image& moved, Job& job);

/// "dx 3.25 px, dy -1.5 px", and the same in physical units where `image` has them.
QString describeShift(const ImageShift& shift, const ImageInfo& image);

} // namespace phasor
