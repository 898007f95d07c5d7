#include "app/measure/signal/conditioning.h"

#include "app/data/limits.h"
#include "app/data/units.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/signal/frame_batch.h"
#include "app/measure/signal/signal_peaks.h"
#include "app/steps/mask/signal/continuation.h"
#include "gpu/transform.h"

#include <QRegularExpression>
#include <numbers>

namespace phasor {
namespace {

struct IntegralUnit {
    QString unit;
    double factor = 1;
};

/// Motion ends in the units of machine monitoring, mm/s and µm.
IntegralUnit integralUnit(const QString& unit, int times, const Signal& signal) {
    if (times == 0)
        return {unit};
    static const QRegularExpression perSecond(
        R"(^(\S+?) ?(?:(/s|/sec|ps)|(/s\^?2|/s²|/s/s|/sec\^?2|[·. ]?s\^?-2|[·. ]?s⁻²))$)");
    const auto match = perSecond.match(unit);
    const double metres = sizeIn("m", match.captured(1) == "i" ? "in" : match.captured(1));
    const double acceleration =
        match.hasCaptured(3) ? metres : 9.80665 * sizeIn("g", unit == "G" ? "g" : unit);
    const bool isTimed = signal.rate && signal.axisUnit == "s";
    if (isTimed && acceleration > 0)
        return times == 1 ? IntegralUnit{"mm/s", 1e3 * acceleration}
                          : IntegralUnit{"µm", 1e6 * acceleration};
    if (isTimed && metres > 0 && times == 1)
        return {"µm", 1e6 * metres};
    const QString axis =
        (signal.rate ? signal.axisUnit : Text::tr("sample")) + (times == 2 ? "²" : "");
    return {unit.isEmpty() ? QString() : unit + u'·' + axis};
}

/// The curves of IEC 61672-1, which are 1 at 1 kHz.
double weightAt(Conditioning::Weighting weighting, double hertz) {
    const auto curve = [&](double frequency) {
        const auto pole = [&](double corner) { return frequency / std::hypot(frequency, corner); };
        const double flat = std::pow(pole(20.598997) / std::hypot(1, frequency / 12194.217), 2);
        return weighting == Conditioning::Weighting::A ? flat * pole(107.65265) * pole(737.86223)
                                                       : flat;
    };
    return curve(std::abs(hertz)) / curve(1000);
}

} // namespace

QString Conditioning::unitFor(const QString& unit, const Signal& signal) const {
    return integralUnit(unit, integrations, signal).unit;
}

void Conditioning::visitFields(FieldVisitor& visitor) {
    static constexpr Choice times[] = {{"0", PHASOR_LABEL("No")},
                                       {"1", PHASOR_LABEL("Once: velocity")},
                                       {"2", PHASOR_LABEL("Twice: displacement")}};
    static constexpr Choice weightings[] = {
        {"none", PHASOR_LABEL("None")}, {"a", PHASOR_LABEL("A")}, {"c", PHASOR_LABEL("C")}};
    visitor.visit(
        {.key = "integrate",
         .label = PHASOR_LABEL("Integrate"),
         .tip = PHASOR_LABEL("Over time, with the unit following: g becomes mm/s, and then µm"),
         .fold = machineFold,
         .option = "integrate",
         .kinds = ForSignals},
        integrations, times);
    visitor.visitOptional(
        {.key = "integrate_from",
         .label = integrations > 0 ? PHASOR_LABEL("From") : nullptr,
         .tip = PHASOR_LABEL("The lowest frequency that is integrated; by default half that of the "
                             "lowest peak, and 10 Hz at most"),
         .fold = machineFold,
         .blank = PHASOR_LABEL("automatic"),
         .option = "integrate-from",
         .kinds = ForSignals},
        lowest);
    visitor.visit({.key = "weighting",
                   .label = PHASOR_LABEL("Weighting"),
                   .tip = PHASOR_LABEL("Weigh frequencies as a sound level meter does"),
                   .fold = machineFold,
                   .option = "weighting",
                   .kinds = ForSignals},
                  weighting, weightings);
}

ConditioningGain::ConditioningGain(const Conditioning& conditioning, const Signal& signal,
                                   const Trace& trace, Stretch stretch, Job& job)
    : m_conditioning(conditioning), m_sampling(Sampling::of(signal)), m_rate(rateOf(signal)),
      m_unitFactor(integralUnit(trace.channel().unit, conditioning.integrations, signal).factor) {
    if (m_sampling.understands("Hz"))
        m_hertz = 1 / m_sampling.cyclesPerSample({1, "Hz"});
    else if (conditioning.weighting != Conditioning::Weighting::None)
        throw Error("a weighting needs a sample rate in Hz, which the file does not give. Set one "
                    "(--rate)");
    if (conditioning.integrations == 0)
        return;
    if (conditioning.lowest) {
        m_lowest = m_sampling.cyclesPerSample(*conditioning.lowest);
        return;
    }
    constexpr double usualLowest = 10; // Hz, as in ISO 20816
    constexpr std::size_t longestJudged = 1 << 20;
    const auto size = static_cast<double>(stretch.within(trace.size()).size());
    m_lowest = std::min(m_hertz > 0 ? usualLowest / m_hertz : 1, 0.01);
    for (const SignalPeak& peak :
         peaksOf(measureSpectrum(trace, 1, {.segment = longestJudged}, job, stretch), 100))
        m_lowest = std::min(m_lowest, std::abs(peak.frequency) / 2);
    m_lowest = std::max(m_lowest, 1 / size);
}

std::complex<double> ConditioningGain::operator()(double cyclesPerSample) const {
    std::complex<double> gain = m_unitFactor;
    if (m_conditioning.weighting != Conditioning::Weighting::None)
        gain *= weightAt(m_conditioning.weighting, cyclesPerSample * m_hertz);
    if (m_conditioning.integrations == 0)
        return gain;
    if (cyclesPerSample == 0)
        return 0;
    for (int i = 0; i < m_conditioning.integrations; ++i)
        gain /= std::complex(0.0, 2 * std::numbers::pi * cyclesPerSample * m_rate);
    return gain / std::sqrt(1 + std::pow(m_lowest / cyclesPerSample, 16));
}

SettingsRecord ConditioningGain::settings() const {
    SettingsRecord record;
    if (m_conditioning.integrations > 0)
        record.emplace_back("integrated from", displayText(m_sampling.express(m_lowest * m_rate)));
    if (m_conditioning.weighting != Conditioning::Weighting::None)
        record.emplace_back("weighting",
                            m_conditioning.weighting == Conditioning::Weighting::A ? "A" : "C");
    return record;
}

Channel ConditioningGain::applied(const Trace& trace, Stretch stretch, Job& job) const {
    stretch = stretch.within(trace.size());
    const std::size_t size = stretch.size();
    // Room for the gain to ring out in, which is filled with what would have followed.
    const auto margin = static_cast<std::size_t>(std::clamp(
        m_lowest > 0 ? 16 / m_lowest : m_hertz / 2, 64.0, 16.0 * static_cast<double>(size) + 64));
    const std::size_t length = gpu::fastLength(size + 2 * margin);
    checkFreeMemory(20.0 * static_cast<double>(length));
    Channel result{trace.channel().name};
    FrameBatch batch(length, 1);
    for (int part = 0; part < trace.parts(); ++part) {
        const std::span<float> samples = batch.samples();
        std::ranges::fill(samples, 0.0F);
        const double mean = meanOver(trace, stretch, part);
        for (std::size_t i = 0; i < size; ++i)
            samples[margin + i] = static_cast<float>(trace.at(stretch.begin + i, part) - mean);
        for (const SignalEnd end : {SignalEnd::First, SignalEnd::Last}) {
            const std::vector<float> beyond =
                continueSignal(samples.subspan(margin, size), {}, end, margin, job);
            for (std::size_t i = 0; i < margin; ++i)
                samples[end == SignalEnd::First ? margin - 1 - i : margin + size + i] =
                    beyond[i] * static_cast<float>(std::pow(
                                    std::cos(std::numbers::pi / 2 * static_cast<double>(i) /
                                             static_cast<double>(margin)),
                                    2));
        }
        batch.forward(job);
        const auto bins = batch.bins();
        parallelForEach(bins.size(), 1 << 14, [&](std::size_t k) {
            bins[k] *= FrameBatch::Bin((*this)(batch.cyclesPerSample(k)));
        });
        batch.inverse(job);
        const auto kept = batch.samples().subspan(margin, size);
        (part == 0 ? result.samples : result.imaginary).assign(kept.begin(), kept.end());
    }
    return result;
}

} // namespace phasor
