#include "app/analysis/signal/denoise_signal.h"

#include "app/analysis/signal/short_time.h"
#include "app/analysis/signal/spectrum.h"
#include "app/data/parallel.h"

namespace phasor {
namespace {

// A lone bin's power swings too much to judge it by, and judging it so leaves chirping tones. These
// Gaussians average it over 2 hops and 0.7 bins (standard deviations).
constexpr float overTime[] = {0.0088F, 0.0271F, 0.0651F, 0.1216F, 0.1770F, 0.2008F,
                              0.1770F, 0.1216F, 0.0651F, 0.0271F, 0.0088F};
constexpr std::size_t timeReach = std::size(overTime) / 2;
constexpr float ownBin = 0.58F;
constexpr float nextBin = 0.21F;

/// Averaged noise still reaches about twice its mean.
constexpr double noiseCeiling = 2;

/// Each bin's power over its noise, averaged with its two neighbours.
void relativePower(std::span<const FrameBatch::Bin> bins, const std::vector<double>& perNoise,
                   double swell, std::span<float> power) {
    const auto at = [&](std::size_t k) {
        return static_cast<float>(std::min(powerOf(bins[k]) * perNoise[k] / swell, 1e30));
    };
    float own = at(0);
    float before = at(1);
    for (std::size_t k = 0; k < bins.size(); ++k) {
        const float after = k + 1 < bins.size() ? at(k + 1) : before;
        power[k] = ownBin * own + nextBin * (before + after);
        before = own;
        own = after;
    }
}

void keepOnlyNoise(FrameBatch& batch, std::size_t count, std::ptrdiff_t firstCentre,
                   const NoiseFloor& floor, const std::vector<double>& perNoise) {
    const std::size_t size = batch.binCount();
    const std::size_t grain = 1 + 32768 / size;
    std::vector<float> power(count * size);
    parallelFor(count, grain, [&](std::size_t from, std::size_t to) {
        for (std::size_t f = from; f < to; ++f)
            relativePower(
                batch.bins(f), perNoise,
                floor.swellAt(firstCentre + static_cast<std::ptrdiff_t>(f * floor.frameLength / 4)),
                std::span(power).subspan(f * size, size));
    });
    parallelFor(count - 2 * timeReach, grain, [&](std::size_t from, std::size_t to) {
        std::vector<float> level(size);
        for (std::size_t f = from; f < to; ++f) {
            std::fill(level.begin(), level.end(), 0.0F);
            for (std::size_t tap = 0; tap < std::size(overTime); ++tap)
                for (std::size_t k = 0; k < size; ++k)
                    level[k] += overTime[tap] * power[(f + tap) * size + k];
            const auto bins = batch.bins(f + timeReach);
            // By the square, so that a strong cell loses nothing to an estimate that is too high.
            for (std::size_t k = 0; k < size; ++k)
                bins[k] /= std::pow(std::clamp(level[k], 1.0F, 1e8F), 2.0F);
        }
    });
}

} // namespace

void denoiseChannel(Channel& channel, const NoiseModel& noise, double strength, Job& job) {
    if (noise.floor.stretches.empty())
        return;
    const double scale = noiseCeiling * strength * strength *
                         FrameReader(Trace(channel), noise.floor.frameLength).energy();
    std::vector<double> perNoise = noise.variances;
    for (double& value : perNoise)
        value = 1 / std::max(value * scale, 1e-200);

    for (std::size_t i = 0; i < noise.floor.stretches.size(); ++i) {
        Job step = stepOf(job, i, noise.floor.stretches.size());
        editShortTime(channel,
                      {.frameLength = noise.floor.frameLength,
                       .stretch = noise.floor.stretches[i],
                       .isolated = true,
                       .context = timeReach,
                       .removal =
                           [&](FrameBatch& batch, std::size_t count, std::ptrdiff_t firstCentre) {
                               keepOnlyNoise(batch, count, firstCentre, noise.floor, perNoise);
                           }},
                      step);
    }
}

} // namespace phasor
