#include "app/measure/signal/analysis.h"

#include "app/measure/machines/demodulation.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/signal_peaks.h"
#include "app/measure/uneven/uneven_spectrum.h"

#include <bit>

namespace phasor {
namespace {

Spectrum envelopeSpectrum(const Signal& signal, const Trace& trace, double rate,
                          SpectrumOptions options, Job& job, Stretch stretch) {
    const Sampling sampling = Sampling::of(signal);
    const Passband band = options.envelopeBand
                              ? Passband{sampling.cyclesPerSample(options.envelopeBand->low),
                                         sampling.cyclesPerSample(options.envelopeBand->high)}
                              : pickEnvelopeBand(trace, stretch, job);
    options.automaticWindow = false; // The band rings at the record's ends, which a taper hides.
    const Channel envelope = envelopeOf(trace, stretch, band, job);
    Spectrum spectrum = measureSpectrum(Trace(envelope), rate, options, job);
    spectrum.envelopeLow = band.low * rate;
    spectrum.envelopeHigh = std::min(band.high, 0.5) * rate;
    spectrum.method.emplace_back(
        "envelope of", displayText(sampling.express(band.low * rateOf(signal)),
                                   sampling.express(std::min(band.high, 0.5) * rateOf(signal))));
    return spectrum;
}

/// Peaks are found first, as a gain that falls steeply would make some and hide others.
void applyGain(const ConditioningGain& gain, double rate, Spectrum& spectrum) {
    constexpr std::size_t mostListed = 20;
    std::vector<SignalPeak> peaks = peaksOf(spectrum, 5 * mostListed);
    for (SignalPeak& peak : peaks)
        peak.amplitude *= std::abs(gain(peak.frequency / rate));
    std::ranges::stable_sort(peaks, std::greater(), &SignalPeak::amplitude);
    peaks.resize(std::min(peaks.size(), mostListed));
    spectrum.peaks = std::move(peaks);
    for (std::size_t k = 0; k < spectrum.size(); ++k) {
        const std::complex<double> own = gain(spectrum.frequency(k) / rate);
        spectrum.magnitudes[k] *= static_cast<float>(std::abs(own));
        if (!spectrum.bins.empty())
            spectrum.bins[k] *= std::complex<float>(own);
    }
    spectrum.removedMean = spectrum.falseAlarmLevel = 0;
    std::ranges::copy(gain.settings(), std::back_inserter(spectrum.method));
}

} // namespace

Spectrum analyse(const Signal& signal, const Trace& trace, double rate, SpectrumOptions options,
                 Job& job, Stretch stretch) {
    stretch = stretch.within(trace.size());
    if (options.maxHold && options.segment == 0)
        options.segment = std::bit_floor(std::clamp<std::size_t>(stretch.size() / 16, 4, 1 << 15));
    if (options.maxHold) // It is for what comes and goes, which has no fair share to keep.
        options.automaticWindow = false;
    std::optional<ConditioningGain> gain;
    if (options.conditioning.acts())
        gain.emplace(options.conditioning, signal, trace, stretch, job);
    if (options.envelope || options.envelopeBand) {
        if (!gain)
            return envelopeSpectrum(signal, trace, rate, options, job, stretch);
        const Channel conditioned = gain->applied(trace, stretch, job);
        return envelopeSpectrum(signal, Trace(conditioned), rate, options, job, {});
    }
    const auto seen =
        options.times == SampleTimes::Even ? std::nullopt : Observations::of(trace, stretch);
    Spectrum spectrum = seen ? measureUneven(*seen, trace, stretch, rate, options, job)
                             : measureSpectrum(trace, rate, options, job, stretch);
    if (gain)
        applyGain(*gain, rate, spectrum);
    return spectrum;
}

std::size_t automaticSegmentFor(const Signal& signal, const Trace& trace,
                                const SpectrumOptions& options, Job& job, Stretch stretch) {
    constexpr std::size_t shortest = 1024;
    constexpr double binsApart = 6;
    constexpr std::size_t mainPeaks = 8;
    const std::size_t size = stretch.within(trace.size()).size();
    // Sound changes as it goes, so an average says more than one long transform.
    if (signal.audioFormat != 0 && size > 1 << 18)
        return 1 << 15;
    if (size < 8 * shortest || options.envelope || options.maxHold)
        return 0;
    if (const auto seen = Observations::of(trace, stretch); seen && !seen->coverSpan())
        return 0;
    const std::size_t longest = size > 1 << 21 ? 1 << 20 : 0;
    const Spectrum whole = measureSpectrum(
        trace, 1,
        {.window = options.window, .automaticWindow = options.automaticWindow, .segment = longest},
        job, stretch);
    if (whole.options.window != options.window)
        return longest;

    double needed = std::max<double>(shortest, static_cast<double>(size) / 64);
    const std::vector<SignalPeak> peaks = peaksOf(whole, mainPeaks);
    for (const SignalPeak& peak : peaks) {
        needed = std::max(needed, binsApart / std::abs(peak.frequency));
        for (const SignalPeak& other : peaks)
            if (&other != &peak)
                needed = std::max(needed, binsApart / std::abs(peak.frequency - other.frequency));
        // A shorter segment lets more noise into each bin, and a peak is to stay 10 dB above it.
        const double noise =
            2 * medianAround(whole.magnitudes, whole.nearestBin(peak.frequency), 200);
        needed = std::max(needed, 15 * std::pow(noise / peak.amplitude, 2) *
                                      static_cast<double>(whole.options.segment));
    }
    const std::size_t segment =
        std::bit_ceil(static_cast<std::size_t>(std::min(needed, static_cast<double>(size))));
    return segment > size / 4 ? longest : std::min<std::size_t>(segment, 1 << 20);
}

} // namespace phasor
