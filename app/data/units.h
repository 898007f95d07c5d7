#pragma once

#include <QString>

#include <optional>

namespace phasor {

constexpr double secondsPerDay = 86400;
constexpr double secondsPerYear = 365.25 * secondsPerDay;

/// A unit as a multiple of its base: "ms" is 0.001 "s", and "inch" is 0.0254 "m".
struct ScaledUnit {
    QString base;
    double scale = 1;
};

/// Knows the units that instruments write, as symbols with SI prefixes or in words.
std::optional<ScaledUnit> knownUnit(const QString& text);
/// The size of a unit in `base`; 0 if it measures something else.
double sizeIn(const QString& base, const QString& unit);
/// The usual symbol for a unit: "V" for "Volt" or "[V]". Unknown ones only lose their brackets.
QString unitSymbol(const QString& text);
/// Reads "2.5", "2.5 kHz" or "2.5k" for the unit "Hz". Throws UsageError.
double parseQuantity(const QString& text, const QString& unit);

} // namespace phasor
