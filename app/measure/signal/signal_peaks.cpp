#include "app/measure/signal/signal_peaks.h"

#include "app/measure/signal/fitting.h"
#include "app/measure/signal/prominence.h"
#include "app/measure/signal/tone_fit.h"

#include <bitset>
#include <numbers>

namespace phasor {
namespace {

/// Evenly spaced lines. A few cycles of a pulse or a sawtooth crowd them so that no noise shows
/// between them to judge them by, but noise never lines its crests up.
struct HarmonicSeries {
    double fundamental = 0; ///< in bins
    int step = 1;           ///< 2 if only the odd multiples are there, as in a symmetric wave
    double tolerance = 0.2; ///< bins

    bool holds(double position) const;

    /// The series that more of the strongest crests lie on than chance would put there, if any.
    /// `positions` are in bins, strongest first.
    static std::optional<HarmonicSeries> among(std::span<const double> positions);
};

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

/// How much of their height a tone's side lobes show. With a window made of cosines, the bins fall
/// on the lobes' zeros when the tone falls on a bin.
double sideLobeShare(const Spectrum& spectrum, double frequency) {
    if (spectrum.options.padding > 1 || spectrum.options.window.type > Window::Type::FlatTop)
        return 1;
    return std::min(1.0,
                    0.1 + std::abs(std::sin(std::numbers::pi * frequency / spectrum.resolution())));
}

/// No noise puts most of its power into one steady line.
bool dominates(const Spectrum& spectrum, const Tone& tone, double power) {
    return tone.isSteady && std::abs(tone.frequency) > 1.7 * spectrum.resolution() &&
           spectrum.toneValue(tone.amplitude, SpectrumScale::Power) > 0.55 * power;
}

} // namespace

std::vector<SignalPeak> peaksOf(const Spectrum& spectrum, std::size_t limit) {
    if (spectrum.peaks)
        return *spectrum.peaks;
    constexpr std::size_t candidates = 4000;
    constexpr std::size_t mostInSeries = 24;
    constexpr double roundingFloor = 1e-7;
    const ToneFit fit(spectrum);
    const std::vector<float>& level = spectrum.magnitudes;
    const ProminenceTest prominence(spectrum);
    std::vector<std::size_t> found;
    std::vector<SignalPeak> peaks;
    // The most that stronger tones, or the removed mean, can show in a bin.
    const auto leakageInto = [&](std::size_t bin) {
        const double frequency = spectrum.frequency(bin);
        double most = 0;
        for (std::size_t i = 0; i < found.size(); ++i) {
            const double apart = std::abs(frequency - peaks[i].frequency);
            const double share =
                fit.leakage(std::min(apart, spectrum.rate - apart) / spectrum.resolution());
            // The margin covers the stronger tone's own loss between bins, and its mirror image.
            most = std::max(most,
                            2.5 * level[found[i]] * share *
                                (share < 0.05 ? sideLobeShare(spectrum, peaks[i].frequency) : 1));
        }
        // The window weighs the record unevenly, so some of the mean comes back around DC.
        if (bin != spectrum.zeroBin())
            most += 1.3 * level[spectrum.zeroBin()] *
                    fit.leakage(std::abs(frequency) / spectrum.resolution() + 1e-9);
        return most;
    };
    double power = 0;
    for (std::size_t k = 0; k < spectrum.size(); ++k)
        power += spectrum.value(k, SpectrumScale::Density) * spectrum.spacing();
    const std::vector<std::size_t> maxima = localMaxima(spectrum, candidates);
    std::vector<double> leading;
    for (const std::size_t bin : std::span(maxima).first(std::min(maxima.size(), mostInSeries)))
        leading.push_back(fit.at(bin).frequency / spectrum.resolution());
    const auto series = HarmonicSeries::among(leading);
    const float usualLevel = sampledQuantile(level, 0.5);

    for (std::size_t rank = 0; rank < maxima.size(); ++rank) {
        const std::size_t bin = maxima[rank];
        if (level[bin] <= roundingFloor * std::sqrt(power))
            break;
        if (rank > 0 && level[bin] < leakageInto(bin))
            continue;
        const bool inSeries = series && rank < leading.size() && series->holds(leading[rank]) &&
                              (rank < 6 || level[bin] > 4 * usualLevel);
        if (!inSeries && !prominence.isLine(bin) && !prominence.topsHump(bin) &&
            !(rank == 0 && dominates(spectrum, fit.at(bin), power)))
            continue;
        found.push_back(bin);
        const Tone tone = fit.at(bin);
        peaks.push_back(
            {.frequency = tone.frequency, .amplitude = tone.amplitude, .isSteady = tone.isSteady});
        if (peaks.size() == limit)
            break;
    }
    // A trend piles up in the lowest bins, and passes for a cycle as long as the record.
    std::erase_if(peaks, [&](const SignalPeak& peak) {
        const double cycles = std::abs(peak.frequency) / spectrum.resolution();
        const bool isLevel = spectrum.options.detrend == Detrend::None && cycles < 0.1;
        return !isLevel && !spectrum.isComplex && cycles < (peak.isSteady ? 1.1 : 1.7);
    });
    std::ranges::stable_sort(peaks, std::greater(), &SignalPeak::amplitude);
    return peaks;
}

std::vector<std::size_t> localMaxima(const Spectrum& spectrum, std::size_t limit) {
    const std::vector<float>& level = spectrum.magnitudes;
    const std::size_t last = level.size() - 1;
    // What is left at DC once the mean is gone is an artefact of the window.
    const bool skipZero = spectrum.options.detrend != Detrend::None;
    const std::size_t zero = spectrum.zeroBin();
    const auto height = [&](std::size_t bin) { return skipZero && bin == zero ? 0 : level[bin]; };
    std::vector<std::size_t> bins;
    for (std::size_t k = 0; k <= last; ++k) {
        const float before = k > 0 ? height(k - 1) : spectrum.isComplex ? height(last) : 0;
        const float after = k < last ? height(k + 1) : spectrum.isComplex ? height(0) : 0;
        if (height(k) > before && height(k) >= after)
            bins.push_back(k);
    }
    const auto end = bins.begin() + static_cast<std::ptrdiff_t>(std::min(limit, bins.size()));
    std::partial_sort(bins.begin(), end, bins.end(),
                      [&](std::size_t a, std::size_t b) { return level[a] > level[b]; });
    bins.erase(end, bins.end());
    return bins;
}

} // namespace phasor
