#include "app/analysis/image/sinusoids.h"

#include "app/analysis/image/wave_fit.h"

namespace phasor {

void subtractWaves(std::span<const Wave> waves, Plane plane, const Progress& progress) {
    std::vector<WaveFit> fits;
    for (const Wave& wave : waves)
        fits.emplace_back(wave.fx, wave.fy, std::clamp(wave.variation, 0, Sinusoid::maxVariation));
    // The first sweep's fits are disturbed by the waves that are still there.
    for (int sweep = 0; sweep < 2; ++sweep) {
        for (WaveFit& fit : fits) {
            progress.checkCancelled();
            fit.fit(plane);
            fit.subtract(plane);
        }
    }
    for (std::size_t i = 0; i < waves.size(); ++i)
        if (waves[i].strength != 1)
            fits[i].subtract(plane, waves[i].strength);
}

} // namespace phasor
