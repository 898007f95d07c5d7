#pragma once

#include "app/analysis/image/plane.h"
#include "app/data/progress.h"
#include "app/recipe/sinusoid.h"

namespace phasor {

/// A Sinusoid filter in cycles per pixel.
struct Wave {
    double fx = 0;
    double fy = 0;
    int variation = 0;
    double strength = 1; ///< the share that is subtracted

    static Wave of(const Sinusoid& sinusoid, const Sampling& sampling, double strength = 1) {
        return {sampling.cyclesPerSample(sinusoid.fx), sampling.cyclesPerSample(sinusoid.fy),
                sinusoid.variation, strength};
    }
    bool operator==(const Wave&) const = default;
};

/// Fits the waves to `plane`, whose samples must be finite, and subtracts them in place.
void subtractWaves(std::span<const Wave> waves, Plane plane, const Progress& progress);

} // namespace phasor
