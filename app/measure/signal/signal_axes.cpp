#include "app/measure/signal/signal_axes.h"

#include "app/data/numbers.h"
#include "app/measure/signal/trace.h"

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

    // A start that dwarfs the record is a date, and would leave no digits for the tick labels.
    constexpr double day = 86400;
    if (std::abs(timeStart) > 1e4 * timeStep * static_cast<double>(signal.length()) ||
        (isClock && std::abs(timeStart) > 1000 * day))
        timeStart = 0;
    origin = timeStart;
    if (!isClock || timeStep < 600)
        return;
    const bool inYears =
        timeStep * static_cast<double>(signal.length()) > 1000 * day && timeStep > day / 2;
    frequencyScale = inYears ? 365.25 * day : day;
    timeUnit = inYears ? Text::tr("years") : Text::tr("days");
    timeStart /= frequencyScale;
    // Dates are read as seconds since 1970.
    if (inYears && std::abs(signal.start) > 1000 * day) {
        timeLabel = Text::tr("Date");
        timeStart = 1970 + signal.start / frequencyScale;
    }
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
    return withUnit(duration, timeUnit.isEmpty() && rate == 1 ? Text::tr("samples") : timeUnit,
                    digits);
}

QString SignalAxes::timeText(double time) const {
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
    const QString labels[] = {Text::tr("Amplitude"), Text::tr("Level"), Text::tr("Level"),
                              Text::tr("RMS"),       Text::tr("Power"), Text::tr("Power density")};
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
