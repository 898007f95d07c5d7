#include "app/steps/denoise/noise.h"

#include "app/measure/signal/short_time.h"
#include "app/measure/signal/spectrum.h"
#include "app/steps/denoise/rumble.h"

#include <bit>
#include <numeric>

namespace phasor {
namespace {

std::vector<double> resampleNoise(const Denoise& learnt, std::size_t channel, const Signal& signal,
                                  std::size_t length) {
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

// A lone bin's power swings too much to judge it by, and judging it so leaves chirping tones. These
// Gaussians average it over 2 hops and 0.7 bins (standard deviations).
constexpr float overTime[] = {0.0088F, 0.0271F, 0.0651F, 0.1216F, 0.1770F, 0.2008F,
                              0.1770F, 0.1216F, 0.0651F, 0.0271F, 0.0088F};
constexpr std::size_t timeReach = std::size(overTime) / 2;
constexpr float ownBin = 0.58F;
constexpr float nextBin = 0.21F;

/// Averaged noise still reaches about twice its mean.
constexpr double noiseCeiling = 2;

float keptOf(const Signal& signal) {
    return signal.audioFormat != 0 ? 0.12F : 0;
}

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

/// A crest with nothing but noise around it has to be twice as high to count.
void calmLoneCrests(std::vector<float>& level) {
    constexpr std::size_t reach = 8;
    std::vector<float> sums(level.size() + 1);
    for (std::size_t k = 0; k < level.size(); ++k)
        sums[k + 1] = sums[k] + std::min(level[k], 10.0F);
    for (std::size_t k = 0; k < level.size(); ++k) {
        const Stretch around = Stretch{k - std::min(k, reach), k + reach + 1}.within(level.size());
        const float mean =
            (sums[around.end] - sums[around.begin]) / static_cast<float>(around.size());
        level[k] /= 2 - std::clamp((mean - 0.8F) / 0.4F, 0.0F, 1.0F);
    }
}

void keepOnlyNoise(FrameBatch& batch, std::size_t count, std::ptrdiff_t firstCentre,
                   const NoiseModel& noise, const std::vector<double>& perNoise) {
    const NoiseFloor& floor = noise.floor;
    const std::size_t size = batch.binCount();
    const std::size_t grain = 1 + 32768 / size;
    std::vector<float> power(count * size);
    parallelForEach(count, grain, [&](std::size_t f) {
        relativePower(
            batch.bins(f), perNoise,
            floor.swellAt(firstCentre + static_cast<std::ptrdiff_t>(f * floor.frameLength / 4)),
            std::span(power).subspan(f * size, size));
    });
    parallelFor(count - 2 * timeReach, grain, [&](std::size_t from, std::size_t to) {
        std::vector<float> level(size);
        for (std::size_t f = from; f < to; ++f) {
            std::ranges::fill(level, 0.0F);
            for (std::size_t tap = 0; tap < std::size(overTime); ++tap)
                for (std::size_t k = 0; k < size; ++k)
                    level[k] += overTime[tap] * power[(f + tap) * size + k];
            if (noise.kept > 0)
                calmLoneCrests(level);
            const auto bins = batch.bins(f + timeReach);
            // By the square, so that a strong cell loses nothing to an estimate that is too high.
            for (std::size_t k = 0; k < size; ++k)
                bins[k] *= (1 - noise.kept) / std::pow(std::clamp(level[k], 1.0F, 1e8F), 2.0F);
        }
    });
}

} // namespace

NoiseModel foundNoise(const NoiseFloor& floor, const Signal& signal, std::size_t channel,
                      Job& job) {
    const int parts = signal.isComplex() ? 2 : 1;
    NoiseModel model{.kept = keptOf(signal)};
    if (signal.isSound() && parts == 1)
        if (NoiseModel rumble = findRumble(signal.channels[channel], rateOf(signal), floor, job);
            rumble.exists()) {
            rumble.kept = model.kept;
            model.rumble = std::make_shared<const NoiseModel>(std::move(rumble));
        }
    if (!floor.exists())
        return model;
    model.floor = floor;
    const auto length = static_cast<double>(floor.frameLength);
    const auto zero = static_cast<double>(FrameBatch::zeroBin(floor.frameLength, parts));
    for (std::size_t k = 0; k < FrameBatch::binCount(floor.frameLength, parts); ++k)
        model.variances.push_back(floor.varianceAt((static_cast<double>(k) - zero) / length));
    return model;
}

NoiseModel learntNoise(const Denoise& learnt, const Signal& signal, std::size_t channel, Job& job) {
    if (learnt.noiseBins < 2 || learnt.noise.size() % learnt.noiseBins != 0 ||
        !(learnt.noiseHigh > learnt.noiseLow))
        throw Error("the recipe's learnt noise is damaged. Learn it again");

    std::size_t length = sparsestFrameLength(signal.channels[channel], job);
    // In frames longer than those it was learnt from, a whine would stand above its own profile.
    const double learntLength =
        rateOf(signal) * (learnt.noiseBins - 1) / (learnt.noiseHigh - learnt.noiseLow);
    while (length > 16 && static_cast<double>(length) > 1.5 * learntLength)
        length /= 2;
    return {{.stretches = {{0, signal.length()}}, .frameLength = length},
            resampleNoise(learnt, channel, signal, length),
            nullptr,
            keptOf(signal)};
}

Denoise learnNoise(const Signal& signal, Stretch stretch, Job& job) {
    constexpr std::size_t fewestSamples = 64;
    stretch = stretch.within(signal.length());
    if (stretch.size() < fewestSamples)
        throw Error("select at least %1 samples of noise to learn from", fewestSamples);
    // Short segments give enough averages for a steady profile.
    const std::size_t segment = std::min(sparsestFrameLength(signal.channels.front(), job),
                                         std::bit_floor(stretch.size() / 8));
    Denoise settings;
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

void denoiseChannel(Channel& channel, const NoiseModel& noise, double strength, Job& job) {
    if (noise.rumble)
        denoiseChannel(channel, *noise.rumble, strength, job);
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
                               keepOnlyNoise(batch, count, firstCentre, noise, perNoise);
                           }},
                      step);
    }
}

} // namespace phasor
