#include "app/analysis/signal/tone_purity.h"

#include "app/analysis/signal/harmonic_fit.h"
#include "app/analysis/signal/signal_peaks.h"

#include <numeric>
#include <utility>

namespace phasor {
namespace {

constexpr int highestHarmonic = 10;

/// Kaiser's window with this beta leaks -155 dB, outside a lobe of 6.5 bins to either side.
constexpr double kaiserBeta = 20;
constexpr double lobeBins = 6.5;

/// Power by bin, from which lines are taken one by one until only noise is left.
class PowerLedger {
public:
    explicit PowerLedger(const Spectrum& spectrum)
        : m_spectrum(spectrum), m_lobe(lobeBins * spectrum.resolution()), m_power(spectrum.size()),
          m_taken(spectrum.size()) {
        for (std::size_t k = 0; k < m_power.size(); ++k)
            m_power[k] = spectrum.value(k, SpectrumScale::Density) * spectrum.spacing();
    }

    struct Line {
        double power = 0;
        double bins = 0;
    };

    Line take(double frequency) {
        Line line;
        const std::size_t last = m_spectrum.nearestBin(frequency + m_lobe);
        for (std::size_t k = m_spectrum.nearestBin(frequency - m_lobe); k <= last; ++k)
            if (!m_taken[k] && std::abs(m_spectrum.frequency(k) - frequency) < m_lobe) {
                m_taken[k] = true;
                line.power += std::exchange(m_power[k], 0);
                ++line.bins;
            }
        return line;
    }

    double meanOfRest() const {
        const auto bins = std::count(m_taken.begin(), m_taken.end(), false);
        return std::accumulate(m_power.begin(), m_power.end(), 0.0) /
               static_cast<double>(std::max<std::ptrdiff_t>(bins, 1));
    }

    double strongestOfRest() const {
        return m_spectrum.frequency(std::max_element(m_power.begin(), m_power.end()) -
                                    m_power.begin());
    }

private:
    const Spectrum& m_spectrum;
    double m_lobe;
    std::vector<double> m_power;
    std::vector<bool> m_taken;
};

TonePurity spectralDistortion(const Spectrum& spectrum, double fundamental) {
    PowerLedger ledger(spectrum);
    const double tone = ledger.take(fundamental).power;
    double spur = 0;
    PowerLedger::Line harmonics;
    for (int n = 2; n <= highestHarmonic && std::abs(n * fundamental) < spectrum.rate / 2; ++n) {
        const PowerLedger::Line line = ledger.take(n * fundamental);
        harmonics.power += line.power;
        harmonics.bins += line.bins;
        spur = std::max(spur, line.power);
    }
    ledger.take(0);
    // Noise lies under the lines too.
    const double noisePerBin = ledger.meanOfRest();
    const double noise = noisePerBin * static_cast<double>(spectrum.size());
    const double distortion = std::max(0.0, harmonics.power - noisePerBin * harmonics.bins);
    spur = std::max(spur, ledger.take(ledger.strongestOfRest()).power);

    const auto decibels = [&](double power) { return 10 * std::log10(power / tone + 1e-30); };
    return {.fundamental = fundamental,
            .thd = harmonics.bins > 0 ? decibels(harmonics.power) : std::nan(""),
            .snr = -decibels(noise),
            .sinad = -decibels(noise + distortion),
            .sfdr = -decibels(spur)};
}

/// With few cycles the harmonics' lobes run together, so they are fitted in time instead.
TonePurity fittedDistortion(const Trace& trace, Stretch stretch, double rate, double guess,
                            Job& job) {
    HarmonicFit fit = fitHarmonics(trace, stretch, guess / rate, highestHarmonic, job);
    double harmonics = 0;
    double spur = 0;
    for (std::size_t n = 1; n < fit.powers.size(); ++n) {
        harmonics += fit.powers[n];
        spur = std::max(spur, fit.powers[n]);
    }
    const Channel rest{.samples = std::move(fit.residual)};
    for (const SignalPeak& peak :
         peaksOf(measureSpectrum(Trace(rest), rate, {}, job), {.limit = 1}))
        spur = std::max(spur, peak.amplitude * peak.amplitude / 2);
    const auto decibels = [&](double power) {
        return 10 * std::log10(power / fit.powers[0] + 1e-30);
    };
    return {.fundamental = fit.cyclesPerSample * rate,
            .thd = fit.powers.size() > 1 ? decibels(harmonics) : std::nan(""),
            .snr = -decibels(fit.noise),
            .sinad = -decibels(fit.noise + harmonics),
            .sfdr = -decibels(spur)};
}

} // namespace

std::optional<TonePurity> measurePurity(const Trace& trace, double rate, Job& job,
                                        Stretch stretch) {
    constexpr std::size_t fewestSamples = 32;
    constexpr std::size_t longestSegment = std::size_t{1} << 18;
    constexpr double fewestCycles = 1.7;
    stretch = stretch.within(trace.size());
    if (stretch.size() < fewestSamples)
        return std::nullopt;
    const std::vector<SignalPeak> peaks =
        peaksOf(measureSpectrum(trace, rate, {}, job, stretch), {.limit = 1});
    if (peaks.empty())
        return std::nullopt;
    const double tone = peaks.front().frequency;
    const auto cyclesIn = [&](std::size_t samples) {
        return std::abs(tone) / rate * static_cast<double>(samples);
    };
    if (cyclesIn(std::min(stretch.size(), longestSegment)) >= 2 * lobeBins) {
        const SpectrumOptions options{.window = {Window::Type::Kaiser, kaiserBeta},
                                      .segment = longestSegment};
        return spectralDistortion(measureSpectrum(trace, rate, options, job, stretch), tone);
    }
    if (trace.parts() == 1 && cyclesIn(stretch.size()) >= fewestCycles)
        return fittedDistortion(trace, stretch, rate, tone, job);
    return std::nullopt;
}

} // namespace phasor
