#include "app/data/numbers.h"

#include <QStringList>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>

namespace phasor {

QString exactNumber(double value) {
    std::array<char, 32> text{};
    const auto end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
    return QString::fromLatin1(text.data(), end - text.data());
}

QString roundedNumber(double value, int digits) {
    const double size = std::abs(value);
    // Whole numbers up to a billion read better in full than with an exponent.
    if (size >= std::pow(10.0, digits) - 0.5 && size < 1e9)
        return QString::number(value, 'f', 0);
    return QString::number(value == 0 ? 0.0 : value, 'g', digits);
}

double asShown(double value, int digits) {
    return parseNumber(roundedNumber(value, digits)).value_or(value);
}

double toDigits(double value, int digits) {
    return QString::number(value, 'g', digits).toDouble();
}

SiScale siScale(double value, const QString& unit) {
    static const QStringList prefixed = {"Hz", "s", "m", "V", "A", "W", "Pa", "N", "T"};
    static const QStringList prefixes = {"f", "p", "n", "µ", "m", "", "k", "M", "G", "T"};
    constexpr int noPrefix = 5;
    if (!prefixed.contains(unit) || value == 0 || !std::isfinite(value))
        return {1, unit};
    const int largest = unit == "s" ? 0 : static_cast<int>(prefixes.size()) - 1 - noPrefix;
    const auto thousands = static_cast<int>(std::floor(std::log10(std::abs(value)) / 3 + 1e-12));
    const int step = std::clamp(thousands, -noPrefix, largest);
    return {std::pow(1000.0, step), prefixes[noPrefix + step] + unit};
}

QString withUnit(double value, const QString& unit, int digits) {
    const SiScale scale = siScale(toDigits(value, digits), unit);
    const QString number = roundedNumber(value / scale.factor, digits);
    return unit.isEmpty() ? number : number + ' ' + scale.unit;
}

std::optional<double> parseNumber(const QString& text) {
    const QByteArray bytes = text.trimmed().toUtf8();
    const char* begin = bytes.constData() + (bytes.startsWith('+') ? 1 : 0);
    const char* end = bytes.constData() + bytes.size();
    double value = 0;
    const auto parsed = fast_float::from_chars(begin, end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value))
        return std::nullopt;
    return value;
}

} // namespace phasor
