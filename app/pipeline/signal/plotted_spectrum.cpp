#include "app/pipeline/signal/plotted_spectrum.h"

#include "app/measure/signal/analysis.h"
#include "app/measure/signal/fitting.h"

#include <numbers>

namespace phasor {
namespace {

Spectrum requestedSpectrum(const SignalTraces& traces, SpectrumRequest request,
                           std::size_t automaticSegment, Job& job) {
    if (request.suitedTo)
        request.options.segment = automaticSegment;
    Spectrum spectrum = analyse(traces.signal(), traces.trace(request.channel), request.rate,
                                request.options, job, request.stretch);
    if (request.twoSided && !spectrum.isComplex)
        return withBothSides(spectrum);
    return spectrum;
}

} // namespace

PlottedSpectrum::PlottedSpectrum(const SignalTraces& traces, const SpectrumRequest& request,
                                 Job& job, std::size_t automaticSegment)
    : m_request(request), m_automaticSegment(automaticSegment),
      m_spectrum(requestedSpectrum(traces, request, automaticSegment, job)),
      m_peaks(peaksOf(m_spectrum)),
      m_magnitudes(m_spectrum.size(),
                   scanOf([this](std::size_t k) { return m_spectrum.magnitudes[k]; })) {
    m_floor = sampledQuantile(m_spectrum.magnitudes, 0.05);
    if (request.options.part != SpectrumPart::Phase || m_spectrum.bins.empty())
        return;
    m_phases.emplace(m_spectrum.size(),
                     scanOf([this, faintest = 1e-3 * m_magnitudes.extremes().high](std::size_t k) {
                         return m_spectrum.magnitudes[k] > faintest
                                    ? m_spectrum.phase(k) * 180 / std::numbers::pi
                                    : std::nan("");
                     }));
}

double PlottedSpectrum::levelOf(double magnitude, SpectrumScale scale) const {
    return m_spectrum.toneValue(m_spectrum.isComplex ? magnitude : 2 * magnitude, scale);
}

Extremes PlottedSpectrum::levels(Stretch bins, SpectrumScale scale) const {
    bins = bins.within(m_spectrum.size());
    Extremes found;
    // The outermost bins may be DC and Nyquist, which are not doubled.
    if (bins.size() > 0)
        found.include(m_spectrum.value(bins.begin++, scale));
    if (bins.size() > 0)
        found.include(m_spectrum.value(--bins.end, scale));
    if (bins.size() > 0) {
        const Extremes magnitudes = m_magnitudes.extremes(bins);
        found.include({levelOf(magnitudes.low, scale), levelOf(magnitudes.high, scale)});
    }
    return found;
}

double PlottedSpectrum::floor(SpectrumScale scale) const {
    return levelOf(m_floor, scale);
}

const SignalPeak* PlottedSpectrum::peakAt(double frequency) const {
    for (const SignalPeak& peak : m_peaks)
        if (std::abs(peak.frequency - frequency) < m_spectrum.resolution() / 4)
            return &peak;
    return nullptr;
}

double PlottedSpectrum::levelAt(double frequency, SpectrumScale scale) const {
    const std::size_t bin = m_spectrum.nearestBin(frequency);
    const SignalPeak* peak = peakAt(frequency);
    if (peak != nullptr && (m_spectrum.isComplex || m_spectrum.hasMirror(bin)))
        return m_spectrum.toneValue(peak->amplitude, scale);
    return m_spectrum.value(bin, scale);
}

std::optional<double> PlottedSpectrum::phaseAt(double frequency) const {
    if (m_spectrum.bins.empty())
        return std::nullopt;
    const std::size_t bin = m_spectrum.nearestBin(frequency);
    double turns = m_spectrum.phase(bin) / (2 * std::numbers::pi);
    // A tone gains half a turn on a bin, by the window's middle, for each bin that it lies above.
    if (const SignalPeak* peak = peakAt(frequency))
        turns -= (peak->frequency - m_spectrum.frequency(bin)) / m_spectrum.resolution() / 2;
    return 360 * (turns - std::round(turns));
}

Extremes PlottedSpectrum::phases(Stretch bins) const {
    return m_phases ? m_phases->extremes(bins) : Extremes();
}

} // namespace phasor
