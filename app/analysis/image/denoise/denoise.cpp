#include "app/analysis/image/denoise/denoise.h"

namespace phasor {

void denoise(std::span<const Plane>, double, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

std::vector<Raster> denoiseArea(std::span<const Plane>, double, const QRect&, Job&) {
    throw Error(Text::tr("this is not supported yet"));
}

} // namespace phasor
