#include "app/measure/signal/tone_purity.h"

#include "app/measure/signal/fitting.h"
#include "app/measure/signal/signal_peaks.h"
#include "app/measure/signal/tone_fit.h"

#include <numbers>
#include <numeric>
#include <utility>

namespace phasor {
namespace {

constexpr int highestHarmonic = 10;

/// Kaiser's window with this beta leaks -155 dB, outside a lobe of 6.5 bins to either side.
constexpr double kaiserBeta = 20;
constexpr double lobeBins = 6.5;

/// What a record's power is made of.
struct PowerShares {
    double fundamental = 0;
    double tone = 0;
    double noise = 0;
    double harmonics = 0;   ///< those that stand above the noise
    double undetected = 0;  ///< the most that those which do not can hold
    double spur = 0;        ///< the strongest other line
    double foreignLine = 0; ///< the strongest that is neither a harmonic nor noise

    /// `noise` of `power` is noise, and up to `margin` times as much may be by chance.
    void addHarmonic(double power, double itsNoise, double margin) {
        spur = std::max(spur, power);
        harmonics += power > margin * itsNoise ? power - itsNoise : 0;
        undetected += power > margin * itsNoise ? 0 : power;
    }
};

bool isMultiple(double frequency, double fundamental, double tolerance) {
    return std::abs(frequency) > 1.5 * std::abs(fundamental) &&
           std::abs(std::remainder(frequency, fundamental)) < tolerance;
}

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
        double frequency = 0;
        double power = 0;
        double bins = 0;
    };
    /// A frequency beyond Nyquist folds back.
    Line take(double frequency) {
        Line line{std::remainder(frequency, m_spectrum.rate)};
        line.frequency = m_spectrum.isComplex ? line.frequency : std::abs(line.frequency);
        const auto size = static_cast<std::ptrdiff_t>(m_power.size());
        const auto centre = static_cast<std::ptrdiff_t>(m_spectrum.nearestBin(line.frequency));
        for (std::ptrdiff_t nearby = centre - 8; nearby <= centre + 8; ++nearby) {
            const std::ptrdiff_t k = m_spectrum.isComplex ? (nearby + size) % size : nearby;
            if (k < 0 || k >= size || m_taken[k] ||
                std::abs(std::remainder(m_spectrum.frequency(k) - line.frequency,
                                        m_spectrum.rate)) >= m_lobe)
                continue;
            m_taken[k] = true;
            line.power += m_power[k];
            ++line.bins;
        }
        return line;
    }
    Line takeStrongest() {
        std::size_t top = 0;
        for (std::size_t k = 0; k < m_power.size(); ++k)
            top = !m_taken[k] && (m_taken[top] || m_power[k] > m_power[top]) ? k : top;
        return take(m_spectrum.frequency(top));
    }

    /// The bins that are left within `reach` bins of a frequency.
    std::vector<double> rest(double frequency, std::size_t reach) const {
        const std::size_t centre = m_spectrum.nearestBin(frequency);
        std::vector<double> powers;
        for (std::size_t k = centre - std::min(centre, reach);
             k < std::min(m_power.size(), centre + reach); ++k)
            if (!m_taken[k])
                powers.push_back(m_power[k]);
        return powers;
    }

private:
    const Spectrum& m_spectrum;
    double m_lobe;
    std::vector<double> m_power;
    std::vector<bool> m_taken;
};

PowerShares spectralShares(const Spectrum& spectrum, double fundamental) {
    // A lobe holds about four independent bins, whose sum chance seldom quadruples.
    constexpr double chanceMargin = 4;
    PowerLedger ledger(spectrum);
    PowerShares shares{fundamental, ledger.take(fundamental).power};
    ledger.take(0);
    std::vector<PowerLedger::Line> lines;
    for (int n = 2; n <= highestHarmonic; ++n)
        lines.push_back(ledger.take(n * fundamental));

    // Noise lies under the lines too.
    const std::vector<double> rest = ledger.rest(0, spectrum.size());
    shares.noise = std::reduce(rest.begin(), rest.end()) * static_cast<double>(spectrum.size()) /
                   static_cast<double>(std::max<std::size_t>(rest.size(), 1));
    const double medianToMean = spectrum.segments > 1 ? 1 : 1 / std::numbers::ln2;
    for (const PowerLedger::Line& line : lines)
        shares.addHarmonic(line.power,
                           line.bins * medianToMean * medianOf(ledger.rest(line.frequency, 128)),
                           chanceMargin);
    const PowerLedger::Line other = ledger.takeStrongest();
    shares.spur = std::max(shares.spur, other.power);
    const bool isNoise =
        other.power < 2 * chanceMargin * other.bins * medianToMean * medianOf(rest) &&
        5 * other.power < shares.tone;
    if (!isNoise && !isMultiple(other.frequency, fundamental, spectrum.resolution()))
        shares.foreignLine = other.power;
    return shares;
}

/// With few cycles the harmonics' lobes run together, so they are fitted in time instead.
PowerShares fittedShares(const Trace& trace, Stretch stretch, double rate, double guess, Job& job) {
    // Noise gives a fitted harmonic two degrees of freedom, and seldom 7 times their mean.
    constexpr double chanceMargin = 7;
    HarmonicFit fit = fitHarmonics(trace, stretch, guess / rate, highestHarmonic, job);
    PowerShares shares{fit.cyclesPerSample * rate, fit.powers[0], fit.noise};
    for (std::size_t n = 1; n < fit.powers.size(); ++n)
        shares.addHarmonic(fit.powers[n], 2 * fit.noise / static_cast<double>(stretch.size()),
                           chanceMargin);

    const Channel residual{.samples = std::move(fit.residual)};
    const Spectrum rest = measureSpectrum(Trace(residual), rate, {}, job);
    const std::size_t top = std::ranges::max_element(rest.magnitudes) - rest.magnitudes.begin();
    const Tone other = ToneFit(rest).at(top);
    const double power = other.amplitude * other.amplitude / 2;
    shares.spur = std::max(shares.spur, power);
    if (rest.magnitudes[top] > 5 * medianOf(rest.magnitudes) &&
        !isMultiple(other.frequency, shares.fundamental, rest.resolution() / 2))
        shares.foreignLine = power;
    return shares;
}

/// Whether the first, middle and last halves of the stretch differ much in power.
bool isTransient(const Trace& trace, Stretch stretch) {
    const auto over = [&](std::size_t from, std::size_t to) {
        return varianceOver(trace, {stretch.begin + stretch.size() * from / 4,
                                    stretch.begin + stretch.size() * to / 4});
    };
    const auto [least, most] = std::minmax({over(0, 2), over(1, 3), over(2, 4)});
    return most > 1.6 * least;
}

std::optional<TonePurity> purityOf(const PowerShares& shares) {
    // Among tones of its own rank, as in the tides, the others would be counted as its noise.
    constexpr double towering = 100;
    if (towering * shares.foreignLine > shares.tone || shares.spur > shares.tone)
        return std::nullopt;
    const auto decibels = [&](double power) {
        return 10 * std::log10(power / shares.tone + 1e-30);
    };
    const double distortion = shares.harmonics > 0 ? shares.harmonics : shares.undetected;
    return TonePurity{.fundamental = shares.fundamental,
                      .thd = distortion > 0 ? decibels(distortion) : std::nan(""),
                      .thdIsBound = shares.harmonics == 0,
                      .snr = -decibels(shares.noise),
                      .sinad = -decibels(shares.noise + shares.harmonics),
                      .sfdr = -decibels(shares.spur)};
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
        peaksOf(measureSpectrum(trace, rate, {}, job, stretch), 1);
    // A blow that rings out, or a burst, has no one amplitude to measure against.
    if (peaks.empty() || isTransient(trace, stretch))
        return std::nullopt;
    const double tone = peaks.front().frequency;
    const auto cyclesIn = [&](std::size_t samples) {
        return std::abs(tone) / rate * static_cast<double>(samples);
    };
    // The lobes of ten harmonics would leave no bins for the noise in a short record.
    const bool isShort = trace.parts() == 1 && stretch.size() < 512;
    if (!isShort && cyclesIn(std::min(stretch.size(), longestSegment)) >= 2 * lobeBins) {
        const SpectrumOptions options{.window = {Window::Type::Kaiser, kaiserBeta},
                                      .segment = longestSegment};
        return purityOf(spectralShares(measureSpectrum(trace, rate, options, job, stretch), tone));
    }
    if (trace.parts() == 1 && cyclesIn(stretch.size()) >= fewestCycles)
        return purityOf(fittedShares(trace, stretch, rate, tone, job));
    return std::nullopt;
}

} // namespace phasor
