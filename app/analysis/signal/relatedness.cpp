#include "app/analysis/signal/relatedness.h"

#include "app/analysis/signal/signal_peaks.h"
#include "gpu/convolution.h"

#include <Eigen/Core>

#include <bit>
#include <cmath>

namespace phasor {
namespace {

/// The changes from each block of `width` samples to the next, with no mean and an energy of 1.
gpu::Array<float> changesOf(std::span<const float> values, std::size_t width) {
    const auto blocks = static_cast<Eigen::Index>(values.size() / width);
    const Eigen::VectorXf means =
        Eigen::MatrixXf::Map(values.data(), static_cast<Eigen::Index>(width), blocks)
            .colwise()
            .mean();
    Eigen::VectorXf changes = means.tail(blocks - 1) - means.head(blocks - 1);
    changes.array() -= changes.mean();
    changes.normalize();
    return {{changes.begin(), changes.end()}, {static_cast<std::size_t>(blocks - 1)}};
}

bool changeTogether(std::span<const float> first, std::span<const float> second, std::size_t width,
                    double correlation, Job& job) {
    // So alike, even one blow or one step in each is evidence.
    constexpr double sameShape = 0.85;
    job.checkCancelled();
    const gpu::Array<float> a = changesOf(first, width);
    const gpu::Array<float> b = changesOf(second, width);
    const std::vector<float> lags = gpu::correlate(job.device, a, b).values;
    const double match = std::min(std::copysign(1, correlation) * lags[lags.size() / 2], 1 - 1e-6);

    // Bursts and spikes leave few samples that count.
    double products = 0;
    for (std::size_t i = 0; i < a.values.size(); ++i)
        products += std::pow(static_cast<double>(a.values[i]) * b.values[i], 2);
    const auto all = static_cast<double>(a.values.size());
    const double count =
        std::abs(correlation) > sameShape ? all : std::min(all, (1 + 2 * match * match) / products);
    // Bartlett: the squares at all lags add up to the samples that each independent one is worth.
    double squares = 0;
    for (const double value : lags)
        squares += value * value;
    const double repeats = std::max(squares - match * match, 1.0);
    // Fisher's z, against one false alarm in some thousands over all the lags that were tried.
    return std::atanh(match) * std::sqrt(std::max(count / repeats - 3, 0.0)) >
           std::sqrt(2 * std::log(3000 * all / repeats));
}

/// Whether the strongest tone of one is among the tones of the other. Each has an energy of 1.
bool shareATone(std::span<const float> first, std::span<const float> second, Job& job) {
    const auto tonesOf = [&](std::span<const float> values) {
        const Channel channel{.samples = {values.begin(), values.end()}};
        return peaksOf(measureSpectrum(Trace(channel), static_cast<double>(values.size()),
                                       {.detrend = Detrend::Linear}, job),
                       3);
    };
    const auto leadsInto =
        [count = static_cast<double>(first.size())](const std::vector<SignalPeak>& own,
                                                    const std::vector<SignalPeak>& other) {
            // A faint tone would not be what has set the lag.
            return !own.empty() && own.front().frequency > 1.2 &&
                   std::pow(own.front().amplitude, 2) / 2 * count > 0.15 &&
                   std::ranges::any_of(other, [&](const SignalPeak& peak) {
                       return std::abs(peak.frequency - own.front().frequency) < 0.1;
                   });
        };
    const std::vector<SignalPeak> a = tonesOf(first);
    const std::vector<SignalPeak> b = tonesOf(second);
    return leadsInto(a, b) || leadsInto(b, a);
}

} // namespace

bool areRelated(std::span<const float> early, std::span<const float> late, std::ptrdiff_t lag,
                double correlation, Job& job) {
    constexpr std::size_t fewestBlocks = 8;
    const std::size_t shared = early.size() - std::min<std::size_t>(std::abs(lag), early.size());
    const std::span<const float> first = lag >= 0 ? early.first(shared) : early.last(shared);
    const std::span<const float> second = lag >= 0 ? late.last(shared) : late.first(shared);
    // From coarse to fine, which is from cheap to dear.
    for (std::size_t width = std::bit_floor(shared / fewestBlocks); width > 0; width /= 2)
        if (changeTogether(first, second, width, correlation, job))
            return true;
    return std::abs(correlation) > 0.3 && shareATone(early, late, job);
}

} // namespace phasor
