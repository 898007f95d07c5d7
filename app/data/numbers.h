#pragma once

#include <QString>

#include <optional>

namespace phasor {

// Numbers as text, always with a decimal point, whatever the locale.

/// The shortest text that reads back as the same value.
QString exactNumber(double value);

/// `digits` significant digits, with no trailing zeros.
QString roundedNumber(double value, int digits = 4);

/// The value that roundedNumber() shows, so that a setting is exactly what its control says.
double asShown(double value, int digits);

/// Rounded to `digits` significant digits. Unlike asShown(), it rounds large whole numbers too.
double toDigits(double value, int digits);

/// A unit with the prefix that suits a value, and what to divide the value by.
struct SiScale {
    double factor = 1;
    QString unit;
};
SiScale siScale(double value, const QString& unit);

/// With an SI prefix: 0.0025 and "V" give "2.5 mV". Units that take no prefix get none.
QString withUnit(double value, const QString& unit, int digits = 4);

/// The whole text as a finite number.
std::optional<double> parseNumber(const QString& text);

} // namespace phasor
