#include "app/analysis/signal/harmonic_series.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <vector>

namespace phasor {
namespace {

/// The chance of at least `hits` in `tries`.
double binomialTail(int hits, int tries, double chance) {
    double tail = 0;
    double ways = 1;
    for (int k = tries; k >= hits; ways *= k / (tries - k + 1.0), --k)
        tail += ways * std::pow(chance, k) * std::pow(1 - chance, tries - k);
    return tail;
}

struct LikeliestSeries {
    double leastChance; ///< starts where all that is tried gives some thousandths a spectrum
    std::optional<HarmonicSeries> series;

    void offer(const HarmonicSeries& offered, double chance) {
        if (chance < leastChance)
            *this = {chance, offered};
    }
};

/// That of a periodic wave, through the strongest crest.
std::optional<HarmonicSeries> exactSeries(std::span<const double> positions) {
    constexpr double closest = 1.3; // bins; the odd harmonics of less than this run together
    constexpr int highestLeader = 8;
    std::vector<double> crests(positions.begin() + 1, positions.end());
    // Each line that is met going up makes the spacing more exact for the next.
    std::ranges::sort(crests, {}, [](double position) { return std::abs(position); });
    const double strongest = std::abs(positions.front());
    LikeliestSeries likeliest{1e-4};
    const auto follow = [&](int leader, int step) {
        HarmonicSeries series{strongest / leader, step};
        if (series.fundamental < closest)
            return;
        int hits = 0;
        double moment = leader * strongest;
        double weight = leader * leader;
        for (const double crest : crests) {
            if (!series.holds(crest))
                continue;
            const double multiple = std::round(std::abs(crest) / series.fundamental);
            moment += multiple * std::abs(crest);
            weight += multiple * multiple;
            series.fundamental = moment / weight;
            ++hits;
        }
        // Crests are at least two bins apart whatever they are, which raises the odds of a hit.
        const double odds = 2 * series.tolerance / std::min(step * series.fundamental, 4.0);
        likeliest.offer(series, binomialTail(hits, static_cast<int>(crests.size()), odds));
    };
    for (int leader = 1; leader <= highestLeader; ++leader)
        follow(leader, 1);
    follow(1, 2);
    return likeliest.series;
}

/// That of beats whose pace varies, as a heart's does.
std::optional<HarmonicSeries> looseSeries(std::span<const double> positions) {
    constexpr double closest = 5; // bins; the crests of noise come almost evenly every 3 or 4
    constexpr double odds = 0.25;
    constexpr std::size_t mostHarmonics = 32;
    const double highest = std::ranges::max(positions);
    LikeliestSeries likeliest{1e-5};
    for (int i = 0; closest * std::pow(1.002, i) < highest / 4; ++i) {
        const double fundamental = closest * std::pow(1.002, i);
        const HarmonicSeries series{fundamental, 1, odds / 2 * fundamental};
        std::bitset<mostHarmonics> met;
        for (const double crest : positions)
            if (const auto multiple = std::lround(std::abs(crest) / fundamental);
                multiple < std::ssize(met) && series.holds(crest))
                met.set(multiple);
        likeliest.offer(series, binomialTail(static_cast<int>(met.count()),
                                             static_cast<int>(positions.size()), odds));
    }
    return likeliest.series;
}

} // namespace

bool HarmonicSeries::holds(double position) const {
    return std::abs(position) > fundamental / 2 &&
           std::abs(std::remainder(std::abs(position) - fundamental, step * fundamental)) <
               tolerance;
}

std::optional<HarmonicSeries> HarmonicSeries::among(std::span<const double> positions) {
    if (positions.empty())
        return {};
    const auto strongest = [&](std::size_t count) {
        return positions.first(std::min(positions.size(), count));
    };
    const auto exact = exactSeries(strongest(12));
    return exact ? exact : looseSeries(strongest(16));
}

} // namespace phasor
