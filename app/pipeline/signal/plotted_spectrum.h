#pragma once

#include "app/measure/signal/signal_peaks.h"
#include "app/pipeline/signal/live_signal.h"

namespace phasor {

/// All that a plotted spectrum depends on. The scale is not among it.
struct SpectrumRequest {
    std::uint64_t traces = 0; ///< their serial number
    std::size_t channel = 0;
    double rate = 1;
    SpectrumOptions options;
    Stretch stretch;
    bool twoSided = false; ///< a complex signal's always is
    /// The channel and the stretch of the original that set an automatic segment.
    std::optional<std::pair<std::size_t, Stretch>> suitedTo;
    bool operator==(const SpectrumRequest&) const = default;
};

/// A spectrum with its peaks, and an envelope to draw it by. It never changes.
class PlottedSpectrum {
public:
    /// `automaticSegment` is for a request that is suited to something.
    PlottedSpectrum(const SignalTraces& traces, const SpectrumRequest& request, Job& job,
                    std::size_t automaticSegment = 0);
    PlottedSpectrum(const PlottedSpectrum&) = delete;
    PlottedSpectrum& operator=(const PlottedSpectrum&) = delete;

    const SpectrumRequest& request() const { return m_request; }
    const Spectrum& spectrum() const { return m_spectrum; }
    std::size_t automaticSegment() const { return m_automaticSegment; }
    const std::vector<SignalPeak>& peaks() const { return m_peaks; }

    Extremes levels(Stretch bins, SpectrumScale scale) const;
    /// A level that few bins lie below.
    double floor(SpectrumScale scale) const;
    /// In degrees, where phase was asked for. Bins 60 dB below the highest have none worth drawing.
    Extremes phases(Stretch bins) const;
    /// A peak's own level where `frequency` is on one, and otherwise the nearest bin's.
    double levelAt(double frequency, SpectrumScale scale) const;
    /// Likewise, in degrees, for a cosine that starts with the stretch.
    std::optional<double> phaseAt(double frequency) const;

private:
    const SignalPeak* peakAt(double frequency) const;
    double levelOf(double magnitude, SpectrumScale scale) const;

    SpectrumRequest m_request;
    std::size_t m_automaticSegment;
    Spectrum m_spectrum;
    std::vector<SignalPeak> m_peaks;
    Envelope m_magnitudes;
    std::optional<Envelope> m_phases;
    double m_floor = 0;
};

using SharedSpectrum = std::shared_ptr<const PlottedSpectrum>;

} // namespace phasor
