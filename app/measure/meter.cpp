#include "app/measure/meter.h"

#include "app/data/numbers.h"
#include "app/measure/signal/band_rms.h"
#include "app/measure/signal/delay.h"
#include "app/measure/signal/envelope.h"
#include "app/measure/signal/signal_axes.h"
#include "app/measure/signal/spectrum_report.h"
#include "app/measure/signal/tone_purity.h"
#include "app/measure/uneven/observations.h"
#include "app/steps/checks.h"

namespace phasor {
namespace {

using Quantities = std::vector<Quantity>;
constexpr double noReading = std::numeric_limits<double>::quiet_NaN();

/// Distortion and delay are measured on the stretch, or on the middle of a long one.
Stretch analysedOf(const Subject& subject) {
    constexpr std::size_t longest = std::size_t{1} << 21;
    const Stretch whole = subject.stretch.within(subject.signal().length());
    const std::size_t begin = whole.begin + (std::max(whole.size(), longest) - longest) / 2;
    return {begin, std::min(whole.end, begin + longest)};
}

/// What bridges them would be measured as if it had been recorded.
bool hasWideGaps(const Trace& trace, Stretch stretch) {
    const auto seen = Observations::of(trace, stretch);
    return seen && !seen->coverSpan();
}

Quantities levelsOf(const Subject& subject, std::size_t channel, Job& job) {
    const Trace trace = subject.trace(channel);
    const Stretch stretch = subject.stretch.within(trace.size());
    const std::optional<Observations> seen = Observations::of(trace, stretch);
    const auto count = static_cast<double>(seen ? seen->size() : stretch.size());
    const bool isComplex = trace.parts() == 2;
    const auto forEachValue = [&](const auto& take) {
        if (seen)
            std::ranges::for_each(seen->values, take);
        for (std::size_t i = stretch.begin; !seen && i < stretch.end; ++i) {
            if (i % 65536 == 0)
                job.checkCancelled();
            take(std::complex(trace.at(i), isComplex ? trace.at(i, 1) : 0));
        }
    };
    const std::complex first(trace.at(stretch.begin), 0.0); // so that a baseline costs no digits
    std::complex<double> sum;
    Extremes extremes;
    forEachValue([&](std::complex<double> value) {
        sum += value - first;
        extremes.include(isComplex ? std::sqrt(std::norm(value)) : value.real());
    });
    double squares = 0;
    double fourths = 0;
    double farthest = 0;
    forEachValue([&, centre = sum / count](std::complex<double> value) {
        const double square = std::norm(value - first - centre);
        squares += square;
        fourths += square * square;
        farthest = std::max(farthest, square);
    });
    const std::complex<double> mean = first + sum / count;
    const double rms = std::sqrt(squares / count);
    const double crest = std::sqrt(farthest) / rms;
    const double kurtosis = count * (fourths / squares) / squares;
    const QString unit = valueUnit(subject.signal(), subject.channelAt(channel));
    return {{"mean", isComplex ? std::abs(mean) : mean.real(), Text::tr("Mean"),
             complexText(mean, unit, std::clamp(digitsFor(std::abs(mean), rms / 100), 4, 9))},
            {"rms", rms, Text::tr("AC RMS"), withUnit(rms, unit),
             Text::tr("The RMS about the mean: the standard deviation")},
            isComplex ? Quantity{nullptr, extremes.high, Text::tr("Peak"),
                                 withUnit(extremes.high, unit), Text::tr("The greatest magnitude")}
                      : Quantity{nullptr, extremes.high - extremes.low, Text::tr("Peak to peak"),
                                 withUnit(extremes.high - extremes.low, unit)},
            {"crest_factor", crest, rms > 0 ? Text::tr("Crest factor") : "", roundedNumber(crest),
             Text::tr("The greatest distance from the mean, over the AC RMS")},
            {"kurtosis", kurtosis, rms > 0 ? Text::tr("Kurtosis") : "", roundedNumber(kurtosis),
             Text::tr("3 for Gaussian noise, or 2 if it is complex; more for blows")}};
}

Quantities distortionOf(const Subject& subject, std::size_t channel, Job& job) {
    constexpr double highestUsefulBound = -60; // dB; a higher one would be taken for the distortion
    constexpr double highestTrueRatio = 128;   // dB; beyond it, rounding is most of the noise
    const SignalAxes axes(subject.signal());
    const Stretch analysed = analysedOf(subject);
    const auto found =
        hasWideGaps(subject.trace(channel), analysed)
            ? std::nullopt
            : measurePurity(subject.trace(channel), rateOf(subject.signal()), job, analysed);
    const TonePurity tone =
        found.value_or(TonePurity{noReading, noReading, false, noReading, noReading, noReading});
    const auto decibels = [](double ratio) { return QString::number(ratio, 'f', 1) + " dB"; };
    const auto ratioText = [&](double ratio) {
        return ratio > highestTrueRatio ? Text::tr("above %1 dB", highestTrueRatio)
                                        : decibels(ratio);
    };
    const double bits = (tone.sinad - 1.76) / 6.02;
    Quantities all = {
        {"tone", tone.fundamental, Text::tr("Tone"),
         axes.shortFrequencyText(tone.fundamental * axes.frequencyScale, 6),
         Text::tr("The strongest tone, which the next rows are measured against")},
        {"thd_db", tone.thdIsBound && tone.thd > highestUsefulBound ? noReading : tone.thd,
         Text::tr("THD"),
         std::isnan(tone.thd) ? Text::tr("hidden")
         : tone.thdIsBound    ? Text::tr("below %1", decibels(tone.thd))
                              : Text::tr("%1 (%2%)", decibels(tone.thd),
                                         roundedNumber(100 * std::pow(10, tone.thd / 20), 3)),
         Text::tr("Total harmonic distortion: harmonics 2 to 10 over the tone, with those that "
                  "fold back at Nyquist")},
        {"snr_db", tone.snr, Text::tr("SNR"), ratioText(tone.snr),
         Text::tr("The tone over all else but DC and those harmonics")},
        {"sinad_db", tone.sinad, Text::tr("SINAD"), ratioText(tone.sinad),
         Text::tr("The tone over noise and distortion together")},
        {"sfdr_db", tone.sfdr, Text::tr("SFDR"), decibels(tone.sfdr) + 'c',
         Text::tr("Spurious-free dynamic range: the tone over the next strongest line")},
        {"enob", bits, bits >= 1 ? Text::tr("ENOB") : QString(),
         Text::tr("%1 bits", roundedNumber(bits, 3)),
         Text::tr("The bits of an ideal converter with that SINAD, were the tone at full scale")}};
    if (!found) {
        for (Quantity& quantity : all)
            quantity.label.clear();
        all.push_back({nullptr, noReading, Text::tr("THD, SNR"), Text::tr("no single tone"),
                       Text::tr("THD, SNR, SINAD and SFDR need one steady tone, 20 dB above any "
                                "other, for two cycles (13 if it is complex)")});
    }
    if (analysed != subject.stretch.within(subject.signal().length()))
        all.insert(
            all.begin(),
            {nullptr, noReading, Text::tr("Rows below"),
             Text::tr("middle %1",
                      axes.durationText(static_cast<double>(analysed.size()) * axes.timeStep, 3)),
             Text::tr("Distortion and delay are measured on the middle of a long stretch")});
    return all;
}

/// After the first channel.
Quantities delayOf(const Subject& subject, std::size_t channel, Job& job) {
    const QString& name = subject.trace(channel).channel().name;
    const QString label = channel > 0 ? Text::tr("Delay of %1", name) : QString();
    const auto delay =
        channel > 0 && !hasWideGaps(subject.trace(channel), analysedOf(subject))
            ? measureDelay(subject.trace(0), subject.trace(channel), job, analysedOf(subject))
            : std::nullopt;
    if (!delay)
        return {{"delay", noReading, label, Text::tr("no match"),
                 Text::tr("The two are no more alike than chance can make them")}};
    const SignalAxes axes(subject.signal());
    const double samples = std::round(delay->samples * 100) / 100;
    const QString tip = Text::tr("%1 comes %2 samples after %3, with a correlation of %4", name,
                                 roundedNumber(samples, 9), subject.trace(0).channel().name,
                                 roundedNumber(delay->correlation, 3));
    return {{"delay", delay->samples / rateOf(subject.signal()), label,
             axes.durationText(samples * axes.timeStep, std::min(5, digitsFor(samples, 0.01))),
             tip},
            {nullptr, noReading, delay->correlation < 0 ? Text::tr("Polarity of %1", name) : "",
             Text::tr("inverted"), tip}};
}

Subject conditioned(const Subject& subject, const Conditioning& conditioning, Job& job) {
    const Signal& signal = subject.signal();
    Signal result{.rate = signal.rate, .axisUnit = signal.axisUnit};
    Subject outcome{.origin = subject.origin, .fileName = subject.fileName};
    for (std::size_t c = 0; c < subject.channelCount(); ++c) {
        const ConditioningGain gain(conditioning, signal, subject.trace(c), subject.stretch, job);
        result.channels.push_back(gain.applied(subject.trace(c), subject.stretch, job));
        result.channels.back().unit =
            conditioning.unitFor(valueUnit(signal, subject.channelAt(c)), signal);
        std::ranges::copy(gain.settings(), std::back_inserter(outcome.origin));
    }
    outcome.data = std::make_shared<const Data>(std::move(result));
    for (const Subject& other : subject.others)
        outcome.others.push_back(conditioned(other, conditioning, job));
    return outcome;
}

void append(Quantities& all, const Quantities& more) {
    all.insert(all.end(), more.begin(), more.end());
}

} // namespace

void Meter::visitFields(FieldVisitor& visitor) {
    visitBand(visitor,
              {.key = "band",
               .label = PHASOR_LABEL("Band"),
               .tip = PHASOR_LABEL("Also measure the RMS between two frequencies, given as LO:HI"),
               .blank = PHASOR_LABEL("LO:HI"),
               .option = "band"},
              band);
    visitor.visit({"conditioning"}, conditioning);
}

Report Meter::measure(const Subject& subject, Job& job) const {
    if (conditioning.acts())
        return Meter{band}.measure(conditioned(subject, conditioning, job), job);
    const Signal& signal = subject.signal();
    if (band) {
        checkBareFrequencies({{{*band}}}, *subject.data);
        checkRecipeFits({{{*band}}}, *subject.data);
    }
    const BandGain edges(band.value_or(Band()), Sampling::of(signal));
    Report report{.settings = originOf(subject)};
    for (std::size_t c = 0; c < subject.channelCount(); ++c) {
        const QString unit = valueUnit(signal, subject.channelAt(c));
        const double inBand =
            band ? measureBandRms(subject.trace(c), subject.stretch, edges.low / rateOf(signal),
                                  edges.high / rateOf(signal), job)
                 : noReading;
        Quantities all = levelsOf(subject, c, job);
        all.push_back(
            {"band_rms", inBand, band ? Text::tr("Band RMS") : "", withUnit(inBand, unit)});
        append(all, distortionOf(subject, c, job));
        append(all, delayOf(subject, c, job));
        report.channels.push_back({subject.nameAt(c), unit, std::move(all)});
    }
    for (const Subject& other : subject.others)
        std::ranges::move(measure(other, job).channels, std::back_inserter(report.channels));
    return report;
}

std::vector<Quantity> liveReadings(const Subject& subject, const Conditioning& conditioning,
                                   Job& job) {
    if (conditioning.acts()) {
        Subject first = subject;
        first.channels = {subject.channelAt(0)};
        first.others.clear();
        return liveReadings(conditioned(first, conditioning, job), {}, job);
    }
    constexpr std::size_t mostDelays = 3;
    Quantities all = levelsOf(subject, 0, job);
    append(all, distortionOf(subject, 0, job));
    for (std::size_t c = 1; c < subject.channelCount() && c <= mostDelays; ++c)
        append(all, delayOf(subject, c, job));
    return all;
}

} // namespace phasor
