#include "app/analysis/signal/signal_peaks.h"

#include "app/analysis/signal/fitting.h"
#include "app/analysis/signal/harmonic_series.h"
#include "app/analysis/signal/prominence.h"
#include "app/analysis/signal/tone_fit.h"

#include <numbers>

namespace phasor {
namespace {

void sortByAmplitude(std::vector<SignalPeak>& peaks) {
    std::stable_sort(peaks.begin(), peaks.end(), [](const SignalPeak& a, const SignalPeak& b) {
        return a.amplitude > b.amplitude;
    });
}

/// The bins that top their neighbours, highest first.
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
    sortByAmplitude(peaks);
    return peaks;
}

std::vector<SignalPeak> peaksOf(const std::vector<Spectrum>& spectra) {
    std::vector<SignalPeak> peaks;
    for (std::size_t c = 0; c < spectra.size(); ++c)
        for (SignalPeak peak : peaksOf(spectra[c])) {
            peak.channel = static_cast<int>(c);
            peaks.push_back(peak);
        }
    sortByAmplitude(peaks);
    return peaks;
}

std::vector<SignalPeak> findPeaks(const Signal& signal, const SpectrumOptions& options, Job& job) {
    return peaksOf(measureSpectra(signal, options, job));
}

} // namespace phasor
