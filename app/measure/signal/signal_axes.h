#pragma once

#include "app/measure/spectrum_options.h"

#include "app/report/figure.h"
#include <complex>

namespace phasor {

/// The units in which a signal is plotted. They are the native ones, except that a slow clock
/// reads better in days or years than in seconds and nanohertz.
struct SignalAxes {
    explicit SignalAxes(const Signal& signal);

    QString timeLabel; ///< "Time", "Position" or "Sample"
    QString timeUnit;
    double origin = 0; ///< the first sample's place in the native unit; 0 where that is a date
    double timeStart = 0;
    double timeStep = 1;
    double timeAt(double sample) const { return timeStart + sample * timeStep; }
    double sampleAt(double time) const { return (time - timeStart) / timeStep; }

    /// Of a dated record, the seconds since 1970 at a time of zero, and in one of `timeUnit`.
    std::optional<double> epoch;
    double secondsPerUnit = 0; ///< 0 where the axis is no clock
    /// In seconds since 1970. Months and years are of uneven length, so such a record has none.
    std::optional<double> firstDate;
    QString dateText(double sample) const;

    FigureAxis timeAxis() const {
        return {
            .label = timeLabel, .unit = timeUnit, .epoch = epoch, .secondsPerUnit = secondsPerUnit};
    }

    QString frequencyUnit;     ///< as shown: "Hz", "cycles/year"
    double frequencyScale = 1; ///< plotted frequency over native frequency
    double centre = 0;         ///< the radio frequency that is shown for 0 Hz
    double rate = 1;           ///< samples per `timeUnit`
    Sampling sampling;         ///< whose native unit is the plotted one

    // These take plotted values.
    QString frequencyText(double frequency, int digits = 5) const;
    /// "0.09 /year", for a table.
    QString shortFrequencyText(double frequency, int digits = 5) const;
    QString durationText(double duration, int digits = 4) const;
    /// With the digits that tell neighbouring samples apart.
    QString timeText(double time) const;
    /// Whether its periods are better told than its frequencies.
    bool isSlow() const { return secondsPerUnit * timeStep >= 10; }
};

/// "Hz", "cycles/sample", "cycles/m".
QString nativeFrequencyUnit(const Signal& signal);

/// "Amplitude", "Power density", ...
QString scaleLabel(SpectrumScale scale);

/// The unit of a spectrum's values: "V", "dBV", "V²/Hz".
QString scaleUnit(SpectrumScale scale, const QString& unit, const QString& frequencyUnit);

/// A channel's unit; "FS", for full scale, in a recording.
QString valueUnit(const Signal& signal, std::size_t channel);

/// The rate of `other` on the plots of `own`: that of `own` if either has none, and 0 where the two
/// run along different quantities.
double plottedRate(const Signal& other, const Signal& own);

/// A value on a scale, with its unit.
QString scaledText(double value, SpectrumScale scale, const QString& unit,
                   const QString& frequencyUnit);
/// "1.5 V", or "1.5 - 2j" where there is an imaginary part.
QString complexText(std::complex<double> value, const QString& unit, int digits);

/// `value` without the decimal digits that are finer than `precision`.
double roundedTo(double value, double precision);

/// The significant digits that show `value` to `precision`.
int digitsFor(double value, double precision);

} // namespace phasor
