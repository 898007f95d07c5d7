#include "app/analysis/signal/noise.h"

#include "app/analysis/signal/fitting.h"
#include "app/analysis/signal/short_time.h"
#include "app/analysis/signal/spectrum.h"
#include "app/data/quantile.h"

#include <bit>
#include <numeric>

namespace phasor {
namespace {

/// Power as [bin][frame], of frames spread evenly over the record that hold up to `samples`
/// samples. Frames of digital silence say nothing about the noise and are left out.
std::vector<std::vector<double>> surveyPower(const Channel& channel, std::size_t length,
                                             std::size_t samples, Job& job) {
    const Trace trace(channel);
    const FrameReader reader(trace, length);
    const std::size_t span = trace.size() - std::min(trace.size(), length);
    const std::size_t count = std::min(samples / length, 2 * span / length + 1);
    const auto centre = [&](std::size_t i) {
        return static_cast<std::ptrdiff_t>(length / 2 + span * (2 * i + 1) / (2 * count));
    };
    FrameBatch batch(length, trace.parts(), std::bit_ceil(count));
    reader.transform(batch, count, centre, job);
    std::vector<std::vector<double>> power(batch.binCount());
    for (std::size_t f = 0; f < count; ++f) {
        const auto bins = batch.bins(f);
        if (std::any_of(bins.begin(), bins.end(), [](auto bin) { return powerOf(bin) > 0; }))
            for (std::size_t k = 0; k < bins.size(); ++k)
                power[k].push_back(powerOf(bins[k]) / reader.energy());
    }
    return power;
}

/// The length that packs the signal into the fewest bins, which is the one with the lowest mean
/// logarithm of power: long for steady tones, short for beats and clicks.
std::size_t sparsestFrameLength(const Signal& signal, Job& job) {
    constexpr std::size_t shortest = 16;
    const std::size_t longest = std::clamp<std::size_t>(signal.length() / 8, shortest, 4096);
    const std::size_t channels = std::min<std::size_t>(signal.channels.size(), 4);
    std::size_t best = shortest;
    double bestCost = std::numeric_limits<double>::infinity();
    for (std::size_t length = shortest; length <= longest; length *= 2) {
        double cost = 0;
        for (std::size_t c = 0; c < channels; ++c) {
            const auto power = surveyPower(signal.channels[c], length, 1 << 18, job);
            for (const std::vector<double>& bin : power)
                for (const double value : bin)
                    cost +=
                        std::log(value + 1e-60) / static_cast<double>(power.size() * bin.size());
        }
        if (cost < bestCost) {
            bestCost = cost;
            best = length;
        }
    }
    return best;
}

/// Noise is what is there at quiet moments, and across neighbouring frequencies: a steady tone
/// is not noise.
std::vector<double> estimateNoise(const Channel& channel, std::size_t length, Job& job) {
    auto power = surveyPower(channel, length, 1 << 20, job);
    std::vector<double> quiet(power.size());
    if (power.front().empty())
        return quiet;
    // The power of a noise bin is exponentially distributed, which ties a quantile to the mean.
    constexpr double share = 0.3;
    for (std::size_t k = 0; k < power.size(); ++k)
        quiet[k] = quantileOf(power[k], share) / -std::log(1 - share);
    std::vector<double> noise(quiet.size());
    const std::size_t reach = std::max<std::size_t>(8, quiet.size() / 12);
    for (std::size_t k = 0; k < noise.size(); ++k)
        noise[k] = quantileAround(quiet, k, reach);
    return noise;
}

std::vector<double> resampleNoise(const SignalSettings& learnt, std::size_t channel,
                                  const Signal& signal, std::size_t length) {
    const auto bins = static_cast<std::size_t>(learnt.noiseBins);
    const std::span<const double> profile =
        std::span(learnt.noise)
            .subspan(std::min(channel, learnt.noise.size() / bins - 1) * bins, bins);
    const int parts = signal.isComplex() ? 2 : 1;
    const double rate = rateOf(signal);
    const auto last = static_cast<double>(bins - 1);
    const auto zero = static_cast<double>(FrameBatch::zeroBin(length, parts));
    const auto placeOf = [&](double bin) {
        const double frequency = (bin - zero) * rate / static_cast<double>(length);
        const double share = (frequency - learnt.noiseLow) / (learnt.noiseHigh - learnt.noiseLow);
        return static_cast<std::ptrdiff_t>(std::clamp(std::round(share * last), 0.0, last));
    };
    std::vector<double> noise(FrameBatch::binCount(length, parts));
    for (std::size_t k = 0; k < noise.size(); ++k) {
        const std::ptrdiff_t from = placeOf(static_cast<double>(k) - 0.49);
        const std::ptrdiff_t to = placeOf(static_cast<double>(k) + 0.49) + 1;
        noise[k] = rate * std::accumulate(profile.begin() + from, profile.begin() + to, 0.0) /
                   static_cast<double>(to - from);
    }
    return noise;
}

} // namespace

NoiseModel modelNoise(const Signal& signal, const SignalSettings& learnt, Job& job) {
    const bool wasLearnt = !learnt.noise.empty();
    if (wasLearnt && (learnt.noiseBins < 2 || learnt.noise.size() % learnt.noiseBins != 0 ||
                      !(learnt.noiseHigh > learnt.noiseLow)))
        throw Error(Text::tr("the recipe's learnt noise is damaged. Learn it again"));
    NoiseModel model{sparsestFrameLength(signal, job)};
    // In frames longer than those it was learnt from, a whine would stand above its own profile.
    const double learntLength =
        rateOf(signal) * (learnt.noiseBins - 1) / (learnt.noiseHigh - learnt.noiseLow);
    while (wasLearnt && model.frameLength > 16 &&
           static_cast<double>(model.frameLength) > 1.5 * learntLength)
        model.frameLength /= 2;
    for (std::size_t c = 0; c < signal.channels.size(); ++c)
        model.variances.push_back(wasLearnt
                                      ? resampleNoise(learnt, c, signal, model.frameLength)
                                      : estimateNoise(signal.channels[c], model.frameLength, job));
    return model;
}

SignalSettings learnNoise(const Signal& signal, Stretch stretch, Job& job) {
    constexpr std::size_t fewestSamples = 64;
    stretch = stretch.within(signal.length());
    if (stretch.size() < fewestSamples)
        throw Error(
            Text::tr("select at least %1 samples of noise to learn from").arg(fewestSamples));
    // Short segments give enough averages for a steady profile.
    const std::size_t segment =
        std::min(sparsestFrameLength(signal, job), std::bit_floor(stretch.size() / 8));
    SignalSettings settings;
    for (const Channel& channel : signal.channels) {
        const Spectrum spectrum = measureSpectrum(
            Trace(channel), rateOf(signal), {.segment = segment, .overlap = 0.75}, job, stretch);
        for (const double magnitude : spectrum.magnitudes)
            settings.noise.push_back(magnitude * magnitude / spectrum.noiseBandwidth);
        settings.noiseBins = static_cast<int>(spectrum.size());
        settings.noiseLow = spectrum.frequency(0);
        settings.noiseHigh = spectrum.frequency(spectrum.size() - 1);
    }
    return settings;
}

} // namespace phasor
