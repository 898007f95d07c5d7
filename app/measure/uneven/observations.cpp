#include "app/measure/uneven/observations.h"

#include "app/data/limits.h"
#include "app/measure/signal/frame_batch.h"

#include <bit>
#include <numbers>

namespace phasor {

bool isUneven(const Channel& channel) {
    const Readings* readings = channel.readings[0].get();
    return readings != nullptr && channel.imaginary.empty() &&
           (!readings->places.empty() || !readings->missing.empty());
}

std::optional<Observations> Observations::of(const Trace& trace, Stretch stretch) {
    constexpr std::size_t fewest = 8;
    if (!isUneven(trace.channel()))
        return std::nullopt;
    const Readings& readings = *trace.channel().readings[0];
    stretch = stretch.within(trace.size());
    Observations seen{.span = stretch.size()};
    bool isEven = true;
    for (std::size_t i = 0; i < readings.count; ++i) {
        const double place =
            (readings.places.empty() ? static_cast<double>(i) : readings.places[i]) -
            static_cast<double>(stretch.begin);
        if (place < -0.5 || place >= static_cast<double>(seen.span) - 0.5 ||
            std::ranges::binary_search(readings.missing, i))
            continue;
        isEven &= place == static_cast<double>(seen.size());
        seen.places.push_back(place);
        seen.values.push_back(readings.places.empty() ? trace.at(i) : trace.reading(i));
    }
    if ((isEven && seen.size() == seen.span) || seen.size() < fewest)
        return std::nullopt;
    return seen;
}

double Observations::longestGap() const {
    double longest = std::max(places.front(), static_cast<double>(span - 1) - places.back());
    for (std::size_t i = 1; i < size(); ++i)
        longest = std::max(longest, places[i] - places[i - 1]);
    return longest;
}

bool Observations::coverSpan() const {
    double bare = 0;
    for (std::size_t i = 1; i < size(); ++i)
        bare += std::max(0.0, std::floor(places[i]) - std::ceil(places[i - 1]) - 1);
    return bare < 0.05 * static_cast<double>(span) &&
           longestGap() < 2.5 + 0.02 * static_cast<double>(span);
}

std::vector<std::complex<double>> Observations::transform(std::span<const double> weights,
                                                          double period, std::size_t last,
                                                          Job& job) const {
    // Each weight is spread over a grid twice as fine as the frequencies need, as a Gaussian whose
    // transform is then divided out (Greengard and Lee 2004). The error is about 1e-7.
    constexpr int reach = 8;
    constexpr double variance = 1.6;
    const std::size_t length = std::bit_ceil(4 * last + 64);
    checkFreeMemory(20.0 * static_cast<double>(length));
    FrameBatch batch(length, 1);
    const std::span<float> grid = batch.samples();
    const double narrowing = std::exp(-1 / variance);
    for (std::size_t i = 0; i < size(); ++i) {
        const double centre = places[i] / period * static_cast<double>(length);
        const double first = std::ceil(centre - reach);
        double value = weights[i] * std::exp(-std::pow(first - centre, 2) / (2 * variance));
        double growth = std::exp((centre - first - 0.5) / variance);
        for (int tap = 0; tap < 2 * reach; ++tap) {
            grid[static_cast<std::size_t>(std::llround(first) + tap) & (length - 1)] +=
                static_cast<float>(value);
            value *= growth;
            growth *= narrowing;
        }
    }
    batch.forward(job);
    std::vector<std::complex<double>> sums(last + 1);
    for (std::size_t k = 0; k <= last; ++k)
        sums[k] =
            std::complex<double>(batch.bins()[k]) *
            std::exp(2 * variance * std::pow(std::numbers::pi * batch.cyclesPerSample(k), 2)) /
            std::sqrt(2 * std::numbers::pi * variance);
    return sums;
}

std::vector<float> Observations::spread(std::span<const double> weights, std::size_t length,
                                        Job& job) const {
    if (length == span &&
        std::ranges::all_of(places, [](double place) { return place == std::round(place); })) {
        std::vector<float> samples(length);
        for (std::size_t i = 0; i < size(); ++i)
            samples[std::lround(places[i])] += static_cast<float>(weights[i]);
        return samples;
    }
    FrameBatch batch(length, 1);
    std::ranges::copy(transform(weights, static_cast<double>(span), length / 2, job),
                      batch.bins().begin());
    batch.inverse(job);
    return {batch.samples().begin(), batch.samples().end()};
}

} // namespace phasor
