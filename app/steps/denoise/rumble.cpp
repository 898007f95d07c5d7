#include "app/steps/denoise/rumble.h"

#include "app/data/quantile.h"
#include "app/measure/signal/frame_batch.h"
#include "app/measure/signal/short_time.h"

#include <bit>
#include <numbers>

namespace phasor {
namespace {

/// By frame and bin up to `bins`, where white noise reads its variance. The last column has the
/// power of the three octaves above. Silent frames are left out.
Eigen::ArrayXXd lowPowers(const Trace& trace, std::size_t length, Eigen::Index bins, Job& job) {
    const std::size_t count = std::min<std::size_t>(1024, 2 * (trace.size() - length) / length);
    FrameReader reader(trace, length);
    reader.isolate({0, trace.size()});
    FrameBatch batch(length, 1, std::bit_ceil(count));
    const auto centreOf = [&](std::size_t i) {
        return length / 2 + (trace.size() - length) * i / count;
    };
    reader.transform(
        batch, count, [&](std::size_t i) { return static_cast<std::ptrdiff_t>(centreOf(i)); }, job);
    Eigen::ArrayXXd powers = Eigen::ArrayXXd::Zero(static_cast<Eigen::Index>(count), bins + 1);
    Eigen::Index row = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const auto isFlat = [&](std::size_t from) {
            return std::ranges::all_of(
                std::span(trace.channel().samples).subspan(from, 32),
                [&](float value) { return value == trace.channel().samples[from]; });
        };
        if (isFlat(centreOf(i) - length / 4) || isFlat(centreOf(i) + length / 4))
            continue;
        for (Eigen::Index k = 0; k < std::min<Eigen::Index>(8 * bins, std::ssize(batch.bins(i)));
             ++k)
            powers(row, std::min(k, bins)) += powerOf(batch.bins(i)[k]) / reader.energy();
        ++row;
    }
    return powers.topRows(row);
}

double quantileIn(const Eigen::ArrayXXd& values, double share) {
    return quantileOf(std::vector(values.data(), values.data() + values.size()), share);
}

} // namespace

NoiseModel findRumble(const Channel& channel, double rate, const NoiseFloor& hiss, Job& job) {
    constexpr double highest = 500;   // Hz
    constexpr Eigen::Index group = 3; // bins that are judged together
    const std::size_t length = std::bit_ceil(static_cast<std::size_t>(std::min(rate / 12, 0x1p15)));
    const auto bins =
        static_cast<Eigen::Index>(std::min(highest / rate, 0.1) * static_cast<double>(length));
    if (channel.samples.size() < 20 * length || bins < 2 * group)
        return {};
    const Eigen::ArrayXXd powers = lowPowers(Trace(channel), length, bins, job);
    const double calm = quantileIn(powers.col(bins), 0.3);
    std::vector<Eigen::Index> pauses;
    for (Eigen::Index row = 0; row < powers.rows(); ++row)
        if (powers(row, bins) <= calm)
            pauses.push_back(row);
    // With nothing that comes and goes above it, a low roar may be the subject.
    if (pauses.size() < 10 || quantileIn(powers.col(bins), 0.9) < 3 * calm)
        return {};

    Eigen::ArrayXd levels(bins);
    for (Eigen::Index k = 0; k < bins; ++k)
        levels[k] = quantileIn(powers(pauses, k), 0.5) / std::numbers::ln2;
    // Rumble is smooth, and rises little once it is audible. A bass that plays on does neither.
    Eigen::ArrayXd ceiling = Eigen::ArrayXd::Constant(bins, INFINITY);
    for (auto k = static_cast<Eigen::Index>(25 / rate * static_cast<double>(length)) + 1;
         k + 1 < bins; ++k)
        ceiling[k + 1] = std::min(ceiling[k], 1.5 * levels[k]) * static_cast<double>(k + 1) /
                         static_cast<double>(k);
    NoiseModel model{{.stretches = {{0, channel.samples.size()}}, .frameLength = length},
                     std::vector<double>(length / 2 + 1)};
    // The power of noise is spread exponentially, in the pauses and under all else. That of notes
    // and of hum is not.
    double taken = 0;
    for (Eigen::Index first = 1, misses = 0; first + group <= bins && misses < 2; first += group) {
        const auto some = Eigen::seqN(first, group);
        const Eigen::ArrayXXd shares =
            powers(Eigen::all, some).rowwise() / levels(some).max(1e-60).transpose();
        const Eigen::ArrayXXd paused = shares(pauses, Eigen::all);
        const bool isNoise = quantileIn(shares, 0.2) > 0.15 && quantileIn(paused, 0.2) < 0.4 &&
                             quantileIn(paused, 0.85) < 3.2 && quantileIn(shares, 0.4) < 1.6;
        misses = isNoise ? 0 : misses + 1;
        for (Eigen::Index k = first; isNoise && k < first + group; ++k)
            if (const double white =
                    hiss.varianceAt(static_cast<double>(k) / static_cast<double>(length));
                levels[k] > 2 * white) {
                model.variances[k] = std::min(levels[k], ceiling[k]);
                taken += model.variances[k] - white;
            }
    }
    model.variances[0] = model.variances[1] > 0 ? std::max(levels[0], levels[1]) : 0;
    return taken > 0.005 * powers.rowwise().sum().mean() ? model : NoiseModel();
}

} // namespace phasor
