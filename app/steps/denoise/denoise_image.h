#pragma once

#include "app/data/job.h"
#include "app/data/plane.h"
#include "app/steps/denoise/noise_level.h"

#include <QRect>

#include <span>

namespace phasor {

// `channels` is one grey plane, or red, green and blue, of finite samples in any units.
// `strength` multiplies the noise level, which is estimated from the whole of `channels`.

/// Removes random noise in place, on the job's engine, with little memory beside the planes.
void denoise(std::span<const Plane> channels, double strength, Job& job,
             const IsFilled& isFilled = {});

/// What denoise() would leave in `area`, in time proportional to it. `channels` is not changed.
std::vector<Raster> denoiseArea(std::span<const Plane> channels, double strength, const QRect& area,
                                Job& job, const IsFilled& isFilled = {});

} // namespace phasor
