#pragma once

#include "app/analysis/image/plane.h"
#include "app/analysis/job.h"

#include <QRect>

#include <span>

namespace phasor {

// `channels` is one grey plane, or red, green and blue, of finite samples in any units.
// `strength` multiplies the noise level, which is estimated from the whole of `channels`.

/// Removes random noise in place, on the job's engine, with little memory beside the planes.
void denoise(std::span<const Plane> channels, double strength, Job& job);

/// What denoise() would leave in `area`, in time proportional to it. `channels` is not changed.
std::vector<Raster> denoiseArea(std::span<const Plane> channels, double strength, const QRect& area,
                                Job& job);

} // namespace phasor
