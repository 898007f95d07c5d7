#include "app/analysis/signal/signal_peaks.h"

#include "app/analysis/signal/fitting.h"
#include "app/analysis/signal/tone_fit.h"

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

} // namespace

std::vector<SignalPeak> peaksOf(const Spectrum& spectrum, const PeakSearch& search) {
    constexpr std::size_t candidates = 4000;
    constexpr std::size_t surroundingBins = 48;
    constexpr double roundingFloor = 1e-7;
    const ToneFit fit(spectrum);
    const std::vector<float>& level = spectrum.magnitudes;
    std::vector<std::size_t> found;
    const auto isLeakage = [&](std::size_t bin) {
        return std::any_of(found.begin(), found.end(), [&](std::size_t stronger) {
            const double apart = std::abs(spectrum.frequency(bin) - spectrum.frequency(stronger));
            const double bins = std::min(apart, spectrum.rate - apart) / spectrum.resolution();
            // The margin covers the stronger tone's own loss between bins, and its mirror image.
            return level[bin] < 2.5 * level[stronger] * fit.leakage(bins);
        });
    };
    const auto standsOut = [&](std::size_t bin) {
        const std::size_t reach = surroundingBins * spectrum.options.padding;
        // Averaging smooths the noise, so that a lower peak is real.
        const double prominence =
            1 + std::max(0.5, (search.prominence - 1) / std::sqrt(spectrum.segments));
        return level[bin] > roundingFloor * level[found.front()] &&
               level[bin] > prominence * medianAround(level, bin, reach);
    };
    std::vector<SignalPeak> peaks;
    for (const std::size_t bin : localMaxima(spectrum, candidates)) {
        if (!found.empty() && (isLeakage(bin) || !standsOut(bin)))
            continue;
        found.push_back(bin);
        const Tone tone = fit.at(bin);
        peaks.push_back({tone.frequency, tone.amplitude});
        if (peaks.size() == search.limit)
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
