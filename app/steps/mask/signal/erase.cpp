#include "app/steps/mask/signal/erase.h"

#include "app/measure/signal/short_time.h"
#include "app/steps/mask/signal/ambience.h"

#include <bit>
#include <numbers>
#include <random>

namespace phasor {

double samplesPerUnit(const Erase& erase, const Signal& signal) {
    if (erase.unit == Erase::Unit::Samples)
        return 1;
    const Sampling sampling = Sampling::of(signal);
    return sampling.understands("Hz") ? 1 / sampling.cyclesPerSample({1, "Hz"}) : 0;
}

void eraseRectangle(Signal& signal, const Step& step, Job& job) {
    const auto& erase = std::get<Erase>(step.action);
    const Sampling sampling = Sampling::of(signal);
    const double rate = samplesPerUnit(erase, signal);
    if (rate == 0)
        throw Error("'%1' is timed in seconds, which needs a sample rate in Hz. Set one (--rate)",
                    step.title());
    const auto size = static_cast<double>(signal.length());
    const double from = std::clamp(std::min(erase.from, erase.to) * rate, 0.0, size);
    const double to = std::clamp(std::max(erase.from, erase.to) * rate, 0.0, size);
    const auto [low, high] =
        std::minmax({sampling.cyclesPerSample(erase.low), sampling.cyclesPerSample(erase.high)});

    // This length blurs the rectangle's two sides by the same share of each.
    const double balanced = 2 * std::sqrt((to - from) / std::max(high - low, 1e-12));
    ShortTimeEdit edit;
    edit.frameLength = std::bit_ceil(static_cast<std::size_t>(std::clamp(balanced, 8.0, 32768.0)));
    if (!step.inverted)
        edit.stretch = {static_cast<std::size_t>(from), static_cast<std::size_t>(std::ceil(to))};
    const double hop = static_cast<double>(edit.frameLength) / 4;
    const double halfBin = 0.5 / static_cast<double>(edit.frameLength);
    // An edge that meets the end of the record takes the frames beyond that end with it.
    const double earliest = from <= 0 ? -size - 4 * hop : from;
    const double latest = to >= size - 1 ? 2 * size + 4 * hop : to;
    const int parts = signal.isComplex() ? 2 : 1;
    const auto binAt = [&](double frequency) {
        return static_cast<std::size_t>(std::max(
            0.0, frequency * static_cast<double>(edit.frameLength) +
                     static_cast<double>(FrameBatch::zeroBin(edit.frameLength, parts)) + 0.5));
    };
    std::vector<double> ambient;
    std::mt19937 random(static_cast<unsigned>(from));
    // Frames that have nothing to do with each other add up to half the amplitude of ones that
    // agree.
    const auto fillAt = [&](std::size_t bin) {
        const auto uniform = [&] { return (static_cast<double>(random()) + 0.5) * 0x1p-32; };
        const double power = ambient.empty() ? 0 : -ambient[bin] * std::log(uniform());
        return FrameBatch::Bin(std::polar(2 * std::sqrt(power), 2 * std::numbers::pi * uniform()));
    };

    edit.removal = [&, low = low - halfBin, high = high + halfBin](
                       FrameBatch& batch, std::size_t count, std::ptrdiff_t firstCentre) {
        for (std::size_t f = 0; f < count; ++f) {
            const double centre = static_cast<double>(firstCentre) + hop * static_cast<double>(f);
            const bool during = centre >= earliest - hop / 2 && centre <= latest + hop / 2;
            const auto bins = batch.bins(f);
            for (std::size_t k = 0; k < bins.size(); ++k) {
                const double frequency = batch.cyclesPerSample(k);
                const bool inside = during && frequency >= low && frequency <= high;
                if (inside)
                    bins[k] -= fillAt(k);
                bins[k] *= static_cast<float>(1 - step.finish(inside ? 0 : 1));
            }
        }
    };
    for (Channel& channel : signal.channels) {
        if (erase.fills && !step.inverted)
            ambient = ambientPower(Trace(channel), edit.frameLength, edit.stretch,
                                   Stretch{binAt(low), binAt(high) + 1}.within(
                                       FrameBatch::binCount(edit.frameLength, parts)),
                                   job);
        editShortTime(channel, edit, job);
    }
}

} // namespace phasor
