#include "app/analysis/signal/noise.h"

#include "app/analysis/signal/frame_batch.h"
#include "app/analysis/signal/spectrum.h"

#include <bit>
#include <numeric>

namespace phasor {
namespace {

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

NoiseModel foundNoise(const NoiseFloor& floor, int parts) {
    if (!floor.exists())
        return {};
    NoiseModel model{floor};
    const auto length = static_cast<double>(floor.frameLength);
    const auto zero = static_cast<double>(FrameBatch::zeroBin(floor.frameLength, parts));
    for (std::size_t k = 0; k < FrameBatch::binCount(floor.frameLength, parts); ++k)
        model.variances.push_back(floor.varianceAt((static_cast<double>(k) - zero) / length));
    return model;
}

NoiseModel learntNoise(const SignalSettings& learnt, const Signal& signal, std::size_t channel,
                       Job& job) {
    if (learnt.noiseBins < 2 || learnt.noise.size() % learnt.noiseBins != 0 ||
        !(learnt.noiseHigh > learnt.noiseLow))
        throw Error(Text::tr("the recipe's learnt noise is damaged. Learn it again"));

    std::size_t length = sparsestFrameLength(signal.channels[channel], job);
    // In frames longer than those it was learnt from, a whine would stand above its own profile.
    const double learntLength =
        rateOf(signal) * (learnt.noiseBins - 1) / (learnt.noiseHigh - learnt.noiseLow);
    while (length > 16 && static_cast<double>(length) > 1.5 * learntLength)
        length /= 2;
    return {{.stretches = {{0, signal.length()}}, .frameLength = length},
            resampleNoise(learnt, channel, signal, length)};
}

SignalSettings learnNoise(const Signal& signal, Stretch stretch, Job& job) {
    constexpr std::size_t fewestSamples = 64;
    stretch = stretch.within(signal.length());
    if (stretch.size() < fewestSamples)
        throw Error(
            Text::tr("select at least %1 samples of noise to learn from").arg(fewestSamples));
    // Short segments give enough averages for a steady profile.
    const std::size_t segment = std::min(sparsestFrameLength(signal.channels.front(), job),
                                         std::bit_floor(stretch.size() / 8));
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
