#include "app/steps/mask/signal/low_notches.h"

#include "app/steps/mask/signal/continuation.h"
#include "app/steps/mask/signal/linear_filter.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <soxr.h>

namespace phasor {
namespace {

/// At the lower rate. The resampler's response has died away by then.
constexpr std::size_t resamplerReach = 512;

/// `samples` less `trend`, with `to` samples for every `from`. They are continued past their ends
/// first.
std::vector<float> resampled(std::span<const float> samples, const Baseline& trend,
                             std::size_t from, std::size_t to, Job& job) {
    const std::size_t margin = resamplerReach * from;
    std::vector<float> padded = continueSignal(samples, trend, SignalEnd::First, margin, job);
    std::ranges::reverse(padded);
    padded.reserve(samples.size() + 2 * margin);
    for (std::size_t i = 0; i < samples.size(); ++i)
        padded.push_back(static_cast<float>(samples[i] - trend.at(i)));
    const std::vector<float> after = continueSignal(samples, trend, SignalEnd::Last, margin, job);
    padded.insert(padded.end(), after.begin(), after.end());

    std::vector<float> result(padded.size() * to / from);
    const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_VHQ, SOXR_ROLLOFF_NONE);
    soxr_error_t error = nullptr;
    const std::unique_ptr<soxr, decltype(&soxr_delete)> resampler(
        soxr_create(static_cast<double>(from), static_cast<double>(to), 1, &error, nullptr,
                    &quality, nullptr),
        soxr_delete);
    // In pieces, as the resampler copies all that it is given. Giving it nothing drains it.
    for (std::size_t read = 0, written = 0; error == nullptr && written < result.size();) {
        job.checkCancelled();
        const std::size_t count = std::min(resamplerReach * from * 8, padded.size() - read);
        std::size_t taken = 0;
        std::size_t made = 0;
        error = soxr_process(resampler.get(), count > 0 ? &padded[read] : nullptr, count, &taken,
                             &result[written], result.size() - written, &made);
        read += taken;
        written += made;
        if (taken + made == 0)
            break;
    }
    if (error != nullptr)
        throw Error("the signal could not be resampled: %1", QString(error));
    result.erase(result.begin(), result.begin() + static_cast<std::ptrdiff_t>(resamplerReach * to));
    result.resize((samples.size() * to + from - 1) / from);
    return result;
}

} // namespace

std::size_t decimationFor(const SignalGain& gain) {
    constexpr double flatUpTo = 0.35; // of the lower rate
    const std::size_t factor =
        std::bit_floor(static_cast<std::size_t>(std::min(64.0, flatUpTo / gain.highestTouched())));
    return factor >= 8 ? factor : 1;
}

void removeLowNotches(std::span<float> samples, const SignalGain& gain, double rate, double margin,
                      Job& job) {
    const std::size_t factor = decimationFor(gain);
    const auto fewer = static_cast<double>(factor);
    const Baseline trend =
        fitTrend(samples.size(), true, [&](std::size_t i) { return samples[i]; });
    std::vector<float> removed = resampled(samples, trend, factor, 1, job);
    job.report(0.4);
    filterSamples(
        removed, [&](double cycles) { return 1 - gain(cycles * rate / fewer); }, margin / fewer,
        job);
    job.report(0.6);
    removed = resampled(removed, {}, 1, factor, job);
    const double trendRemoved = 1 - gain(0);
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i] -= static_cast<float>(removed[i] + trendRemoved * trend.at(i));
}

} // namespace phasor
