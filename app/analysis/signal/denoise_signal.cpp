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
                   std::span<float> power) {
    const auto at = [&](std::size_t k) {
        return static_cast<float>(std::min(powerOf(bins[k]) * perNoise[k], 1e30));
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

void keepOnlyNoise(FrameBatch& batch, std::size_t count, const std::vector<double>& perNoise) {
    const std::size_t size = batch.binCount();
    const std::size_t grain = 1 + 32768 / size;
    std::vector<float> power(count * size);
    parallelFor(count, grain, [&](std::size_t from, std::size_t to) {
        for (std::size_t f = from; f < to; ++f)
            relativePower(batch.bins(f), perNoise, std::span(power).subspan(f * size, size));
    });
    parallelFor(count - 2 * timeReach, grain, [&](std::size_t from, std::size_t to) {
        std::vector<float> level(size);
        for (std::size_t f = from; f < to; ++f) {
            std::fill(level.begin(), level.end(), 0.0F);
            for (std::size_t tap = 0; tap < std::size(overTime); ++tap)
                for (std::size_t k = 0; k < size; ++k)
                    level[k] += overTime[tap] * power[(f + tap) * size + k];
            const auto bins = batch.bins(f + timeReach);
            for (std::size_t k = 0; k < size; ++k)
                bins[k] /= std::max(level[k], 1.0F);
        }
    });
}

} // namespace

void denoiseSignal(Signal& signal, const NoiseModel& noise, double strength, Job& job) {
    for (std::size_t c = 0; c < signal.channels.size(); ++c) {
        Channel& channel = signal.channels[c];
        const double scale = noiseCeiling * strength * strength *
                             FrameReader(Trace(channel), noise.frameLength).energy();
        std::vector<double> perNoise = noise.variances[c];
        for (double& value : perNoise)
            value = 1 / std::max(value * scale, 1e-200);
        Job step = stepOf(job, c, signal.channels.size());
        editShortTime(channel,
                      {.frameLength = noise.frameLength,
                       .context = timeReach,
                       .removal = [&](FrameBatch& batch, std::size_t count,
                                      std::ptrdiff_t) { keepOnlyNoise(batch, count, perNoise); }},
                      step);
    }
}

} // namespace phasor
