#include "app/measure/signal/signal_axes.h"

#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/data/utc.h"
#include "app/measure/signal/trace.h"
#include "app/measure/uneven/observations.h"
#include <QDateTime>

namespace phasor {

SignalAxes::SignalAxes(const Signal& signal)
    : timeLabel(Text::tr("Sample")), frequencyUnit(nativeFrequencyUnit(signal)),
      rate(rateOf(signal)), sampling(Sampling::of(signal)) {
    if (!signal.rate)
        return;
    const bool isClock = signal.axisUnit == "s";
    centre = isClock ? signal.centre.value_or(0) : 0;
    timeLabel = isClock ? Text::tr("Time") : Text::tr("Position");
    timeUnit = signal.axisUnit;
    timeStart = signal.start;
    timeStep = 1 / *signal.rate;

    constexpr double day = secondsPerDay;
    const double duration = timeStep * static_cast<double>(signal.length());
    // Dates are read as seconds since 1970, and a column of years as so many from the year 0.
    const bool countsYears =
        isClock && timeStart > 1000 * secondsPerYear && timeStart < 2200 * secondsPerYear;
    if (isClock && std::abs(timeStart) > 1000 * day && timeStart > -400 * secondsPerYear &&
        timeStart < 125 * secondsPerYear)
        epoch = timeStart;
    if (timeStep < 28 * day)
        firstDate = epoch;
    // A start that dwarfs the record would leave no digits for the tick labels.
    if (epoch || std::abs(timeStart) > 1e4 * duration)
        timeStart = 0;
    origin = isClock && std::abs(timeStart) > 1000 * day ? 0 : timeStart;
    secondsPerUnit = isClock ? 1 : 0;
    if (!isClock || timeStep < 600)
        return;

    const bool inYears = countsYears || (duration > 1000 * day && timeStep > day / 2 &&
                                         (epoch || !isUneven(signal.channels.front())));
    secondsPerUnit = frequencyScale = inYears ? secondsPerYear : day;
    timeUnit = inYears ? Text::tr("years") : Text::tr("days");
    timeStart /= frequencyScale;
    if (inYears && (epoch || countsYears))
        timeLabel = Text::tr("Date");
    if (inYears && epoch)
        timeStart = 1970 + *std::exchange(epoch, std::nullopt) / frequencyScale;
    timeStep /= frequencyScale;
    rate *= frequencyScale;
    sampling = Sampling::of(Signal{
        .channels = {signal.channels.front()}, .rate = rate, .axisUnit = inYears ? "year" : "day"});
    frequencyUnit = inYears ? Text::tr("cycles/year") : Text::tr("cycles/day");
}

QString SignalAxes::frequencyText(double frequency, int digits) const {
    return withUnit(frequency, frequencyUnit, digits);
}

QString SignalAxes::shortFrequencyText(double frequency, int digits) const {
    const qsizetype slash = frequencyUnit.indexOf('/');
    return withUnit(frequency, frequencyUnit.mid(std::max<qsizetype>(slash, 0)), digits);
}

QString SignalAxes::durationText(double duration, int digits) const {
    const double seconds = duration * secondsPerUnit;
    for (const auto& [least, size, name] :
         {std::tuple(0.99 * secondsPerYear, secondsPerYear, PHASOR_LABEL("%1 years")),
          {2 * secondsPerDay, secondsPerDay, PHASOR_LABEL("%1 days")},
          {3600, 3600, PHASOR_LABEL("%1 hours")},
          {600, 60, PHASOR_LABEL("%1 min")}})
        if (std::abs(seconds) >= least) {
            const QString text = Text::tr(name, roundedNumber(seconds / size, digits));
            return text.startsWith("1 ") && text.endsWith('s') ? text.chopped(1) : text;
        }
    if (secondsPerUnit > 0)
        return withUnit(seconds, "s", digits);
    return withUnit(duration, timeUnit.isEmpty() && rate == 1 ? Text::tr("samples") : timeUnit,
                    digits);
}

QString SignalAxes::dateText(double sample) const {
    const double step = timeStep * secondsPerUnit;
    return QDateTime::fromMSecsSinceEpoch(
               std::llround(1e3 * (firstDate.value_or(epoch.value_or(0)) + sample * step)), utc())
        .toString(step > 0.999 * secondsPerDay ? "yyyy-MM-dd"
                  : step > 0.999               ? "yyyy-MM-dd HH:mm:ss"
                                               : "yyyy-MM-dd HH:mm:ss.zzz");
}

QString SignalAxes::timeText(double time) const {
    if (epoch || firstDate)
        return dateText(sampleAt(time));
    const double shown = std::abs(time) < 1e-6 * timeStep ? 0 : time;
    return withUnit(shown, timeUnit, digitsFor(shown, timeStep / 2));
}

QString nativeFrequencyUnit(const Signal& signal) {
    if (!signal.rate)
        return Text::tr("cycles/sample");
    if (signal.axisUnit == "s")
        return "Hz";
    return Text::tr("cycles/%1", signal.axisUnit.isEmpty() ? "unit" : signal.axisUnit);
}

QString scaleLabel(SpectrumScale scale) {
    const QString labels[] = {Text::tr("Amplitude"),
                              Text::tr("Level"),
                              Text::tr("Level"),
                              Text::tr("RMS"),
                              Text::tr("Power"),
                              Text::tr("Power density"),
                              Text::tr("Amplitude density")};
    return labels[static_cast<int>(scale)];
}

QString scaleUnit(SpectrumScale scale, const QString& unit, const QString& frequencyUnit) {
    const auto bracketed = [](const QString& name) {
        const bool plain =
            std::ranges::all_of(name, [](QChar letter) { return letter.isLetter(); });
        return plain ? name : '(' + name + ')';
    };
    QString squared = unit.isEmpty() ? QString() : bracketed(unit) + "²";
    const QString decibels = QStringList{"", "V", "mV", "µV", "FS"}.contains(unit)
                                 ? "dB" + unit
                                 : Text::tr("dB re 1 %1", unit);
    switch (scale) {
    case SpectrumScale::Decibel:
        // Full scale is a peak by definition; plain dBV would be taken for RMS.
        return unit == "FS" ? decibels : Text::tr("%1 peak", decibels);
    case SpectrumScale::DecibelRms:
        return Text::tr("%1 RMS", decibels);
    case SpectrumScale::Power:
        return squared;
    case SpectrumScale::Density:
        return (squared.isEmpty() ? "1" : squared) + '/' + bracketed(frequencyUnit);
    case SpectrumScale::RootDensity:
        return (unit.isEmpty() ? "1" : bracketed(unit)) + "/√" + bracketed(frequencyUnit);
    default:
        return unit;
    }
}

QString valueUnit(const Signal& signal, std::size_t channel) {
    const QString& unit = signal.channels[channel].unit;
    return unit.isEmpty() && signal.audioFormat != 0 ? "FS" : unit;
}

double plottedRate(const Signal& other, const Signal& own) {
    const SignalAxes axes(own);
    if (!other.rate || !own.rate)
        return other.rate ? 0 : axes.rate;
    if (other.axisUnit == own.axisUnit)
        return *other.rate * axes.frequencyScale;
    const QString unit = Sampling::of(other).nativeUnit();
    return !unit.isEmpty() && axes.sampling.understands(unit)
               ? axes.sampling.toNative({*other.rate, unit})
               : 0;
}

QString scaledText(double value, SpectrumScale scale, const QString& unit,
                   const QString& frequencyUnit) {
    const QString shown = scaleUnit(scale, unit, frequencyUnit);
    if (!isDecibels(scale))
        return withUnit(value, shown);
    return QString::number(std::abs(value) < 0.005 ? 0 : value, 'f', 2) + ' ' + shown;
}

QString complexText(std::complex<double> value, const QString& unit, int digits) {
    if (value.imag() == 0)
        return withUnit(value.real(), unit, digits);
    const QString imaginary =
        (value.imag() < 0 ? " - " : " + ") + roundedNumber(std::abs(value.imag()), 3);
    return (roundedNumber(value.real(), 3) + imaginary + "j " + unit).trimmed();
}

double roundedTo(double value, double precision) {
    if (std::abs(value) < std::abs(precision) / 2)
        return 0;
    return toDigits(value, digitsFor(value, std::abs(precision)));
}

int digitsFor(double value, double precision) {
    if (!(std::abs(value) > 0 && precision > 0))
        return 1;
    const double digits =
        std::floor(std::log10(std::abs(value))) - std::floor(std::log10(precision));
    return static_cast<int>(std::clamp(digits + 1, 1.0, 12.0));
}

} // namespace phasor
