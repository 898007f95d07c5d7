#pragma once

#include "app/data/job.h"
#include "app/steps/denoise/noise_sites.h"
#include <span>

namespace phasor {

struct DenoiseSettings {
    double lightness = 1; ///< multiplies the noise that was measured
    double colour = 1;
    QRect patch; ///< that holds nothing but noise; empty to find such places

    bool operator==(const DenoiseSettings&) const = default;
};

// `channels` is one grey plane, or red, green and blue, of finite samples in any units. The noise
// is measured in the whole of them.

/// Removes random noise in place, on the job's engine, with bounded memory beside the planes.
void denoise(std::span<const Plane> channels, const DenoiseSettings& settings, Job& job,
             const denoising::IsFilled& isFilled = {});

/// What denoise() would leave in `area`, in time proportional to it. `channels` is not changed.
std::vector<Raster> denoiseArea(std::span<const Plane> channels, const DenoiseSettings& settings,
                                const QRect& area, Job& job,
                                const denoising::IsFilled& isFilled = {});

} // namespace phasor
