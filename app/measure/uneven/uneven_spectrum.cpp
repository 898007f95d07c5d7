#include "app/measure/uneven/uneven_spectrum.h"

#include "app/data/plane.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/prominence.h"
#include "app/measure/signal/signal_peaks.h"
#include "app/measure/uneven/line_search.h"
#include <numbers>
#include <numeric>

namespace phasor {
namespace {

void smoothInPlace(std::vector<double>& values, std::size_t reach) {
    std::vector<double> sums(values.size() + 1);
    std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t own = std::min({reach, i, values.size() - 1 - i});
        values[i] = (sums[i + own + 1] - sums[i - own]) / static_cast<double>(2 * own + 1);
    }
}

/// Of a model at even times, with what it leaves of the observations spread among those.
Spectrum spectrumOfBoth(const Observations& seen, std::vector<double> model,
                        const std::vector<double>& rest, double weight, double rate,
                        const SpectrumOptions& options, Job& job) {
    const std::vector<float> spread = seen.spread(rest, model.size(), job);
    arrayOf(model) += weight * arrayOf(spread).cast<double>();
    Channel even{.samples = std::vector<float>(model.size())};
    even.exact = std::move(model);
    Spectrum spectrum = measureSpectrum(Trace(even), rate, options, job);
    // Noise is shared among all bins, however few the readings are.
    spectrum.noiseBandwidth *=
        std::max(1.0, static_cast<double>(seen.span) / static_cast<double>(seen.size()));
    return spectrum;
}

/// Few and short gaps leave the window's line shape as it is, so peaks are read as usual. What is
/// slow is carried across the gaps, where it would leak into every bin.
Spectrum withFewGaps(const Observations& seen, const Trace& trace, Stretch stretch, double rate,
                     const SpectrumOptions& options, Job& job) {
    const double level = trace.at(stretch.begin);
    std::vector<double> slow(seen.span);
    for (std::size_t i = 0; i < seen.span; ++i)
        slow[i] = trace.at(stretch.begin + i) - level;
    for (int pass = 0; pass < 2; ++pass)
        smoothInPlace(slow, 2 + std::lround(seen.longestGap()));
    arrayOf(slow) += level;
    std::vector<double> rest = seen.values;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        const std::size_t left =
            std::min(static_cast<std::size_t>(std::max(seen.places[i], 0.0)), seen.span - 2);
        rest[i] -=
            std::lerp(slow[left], slow[left + 1], seen.places[i] - static_cast<double>(left));
    }

    SpectrumOptions plain{.window = options.window,
                          .detrend = Detrend::None,
                          .segment = options.segment,
                          .overlap = options.overlap};
    const Spectrum window =
        spectrumOfBoth(seen, std::vector<double>(seen.span), std::vector<double>(seen.size(), 1), 1,
                       rate, plain, job);
    Spectrum spectrum =
        spectrumOfBoth(seen, std::move(slow), rest, 1 / window.magnitudes[0], rate, options, job);
    const auto shareAt = [&](double apart) {
        const std::size_t bin = window.nearestBin(std::min(apart, rate - apart));
        return bin < 6 ? 0
                       : std::max(window.magnitudes[bin - 1], window.magnitudes[bin]) /
                             window.magnitudes[0];
    };
    // The test knows nothing of the readings that are missing.
    const double noiseBandwidth =
        std::exchange(spectrum.noiseBandwidth,
                      spectrum.noiseBandwidth * std::min(1.0, static_cast<double>(seen.size()) /
                                                                  static_cast<double>(seen.span)));
    const ProminenceTest prominence(spectrum);
    std::vector<SignalPeak> peaks;
    for (SignalPeak peak : peaksOf(spectrum)) {
        if (std::ranges::any_of(peaks, [&](const SignalPeak& stronger) {
                return peak.amplitude <
                       2 * stronger.amplitude *
                           (shareAt(std::abs(peak.frequency - stronger.frequency)) +
                            shareAt(peak.frequency + stronger.frequency));
            }))
            continue;
        peak.falseAlarm =
            prominence.falseAlarmOf(spectrum.nearestBin(peak.frequency), peak.amplitude / 2,
                                    static_cast<double>(seen.size()) / 2);
        peaks.push_back(peak);
    }
    spectrum.peaks = std::move(peaks);
    spectrum.noiseBandwidth = noiseBandwidth;
    return spectrum;
}

/// A few wild readings can hide any cycle. None if there are none.
std::optional<Observations> withOutliersClipped(Observations seen,
                                                const std::vector<double>& residual) {
    const Eigen::ArrayXd sizes = (arrayOf(residual) - medianOf(residual)).abs();
    const double limit = 4 * medianOf(std::vector(sizes.begin(), sizes.end()));
    if (!(limit > 0 && sizes.maxCoeff() > 2.5 * limit))
        return std::nullopt;
    const Eigen::ArrayXd centred = arrayOf(residual) - medianOf(residual);
    arrayOf(seen.values) -= centred - centred.max(-limit).min(limit);
    return seen;
}

Spectrum withLinesFitted(const Observations& seen, double rate, SpectrumOptions options, Job& job,
                         bool mayClip = true) {
    LineSearch search(seen, job);
    std::optional<Spectrum> periodogram;
    if (options.times == SampleTimes::Periodogram)
        periodogram = search.periodogram(job);
    const std::vector<FittedLine> lines = search.findLines(job);
    if (const auto tamed = lines.empty() && !periodogram && mayClip
                               ? withOutliersClipped(seen, search.residual())
                               : std::nullopt)
        if (Spectrum second = withLinesFitted(*tamed, rate, options, job, false);
            !peaksOf(second).empty()) {
            second.method.emplace_back("outliers", Text::tr("clipped"));
            return second;
        }
    const auto length = static_cast<double>(search.evenLength());
    const double finer = length / static_cast<double>(seen.span);
    Spectrum spectrum;
    if (periodogram) {
        spectrum = std::move(*periodogram);
        options = {.window = spectrum.options.window,
                   .detrend = options.detrend,
                   .scale = options.scale,
                   .segment = spectrum.options.segment,
                   .padding = spectrum.options.padding,
                   .part = options.part};
        spectrum.options = options;
        spectrum.rate *= rate;
        spectrum.noiseBandwidth = rate / static_cast<double>(std::min(seen.size(), seen.span));
        spectrum.removedMean = arrayOf(seen.values).mean();
    } else {
        std::vector<double> model(search.evenLength());
        parallelForEach(model.size(), 1 << 12, [&](std::size_t i) {
            const double place = static_cast<double>(i) / finer;
            model[i] = search.trendAt(place);
            for (const FittedLine& line : lines)
                model[i] += line.at(place);
        });
        options.automaticWindow = false; // Each reading would pass for a blow.
        options.segment = std::lround(static_cast<double>(options.segment) * finer);
        spectrum =
            spectrumOfBoth(seen, std::move(model), search.residual(),
                           length / static_cast<double>(seen.size()), rate * finer, options, job);
    }
    std::vector<SignalPeak> peaks;
    peaks.reserve(lines.size());
    for (const FittedLine& line : lines)
        peaks.push_back(
            {line.frequency * rate, std::abs(line.amplitude), 0, true, line.falseAlarm});
    std::ranges::stable_sort(peaks, std::greater(), &SignalPeak::amplitude);
    spectrum.peaks = std::move(peaks);
    return spectrum;
}

} // namespace

Spectrum measureUneven(const Observations& seen, const Trace& trace, Stretch stretch, double rate,
                       const SpectrumOptions& options, Job& job) {
    Spectrum spectrum =
        seen.coverSpan() && options.times == SampleTimes::Own
            ? withFewGaps(seen, trace, stretch.within(trace.size()), rate, options, job)
            : withLinesFitted(seen, rate, options, job);
    // Times that scatter widely can show a cycle above half their mean rate, though they leave no
    // gap.
    if (spectrum.rate == rate && seen.coverSpan() && isSurvey(seen))
        if (Spectrum wider = withLinesFitted(seen, rate, options, job);
            !peaksOf(wider).empty() && peaksOf(wider).front().frequency > rate / 2)
            spectrum = std::move(wider);
    spectrum.method.emplace_back("times", Text::tr("those of the %1 readings", seen.size()));
    if (spectrum.segments == 1) {
        const double power = std::log(100 * 2 * static_cast<double>(spectrum.options.segment));
        spectrum.falseAlarmLevel =
            2 * sampledQuantile(spectrum.magnitudes, 0.5) * std::sqrt(power / std::numbers::ln2);
    }
    return spectrum;
}

} // namespace phasor
