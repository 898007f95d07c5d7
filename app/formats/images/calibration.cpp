#include "app/formats/images/calibration.h"

#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/formats/input.h"

#include <cmath>

namespace phasor {
namespace {

constexpr double metresPerInch = 0.0254;
constexpr std::string_view notePrefix = "pixel size: ";

bool isPositive(double value) {
    return std::isfinite(value) && value > 0;
}

} // namespace

std::optional<PixelSize> pixelSizeFromDpi(double x, double y) {
    const auto isDefault = [](double dpi) {
        return dpi <= 1 || std::abs(dpi - 72) < 1.2 || std::abs(dpi - 96) < 2.1;
    };
    if (!isPositive(x) || !isPositive(y) || (isDefault(x) && isDefault(y)))
        return std::nullopt;
    return PixelSize{1 / x, 1 / y, 0, "inch"};
}

std::optional<PixelSize> pixelSizeFromDotsPerMetre(double x, double y) {
    const double xDpi = x * metresPerInch;
    const double yDpi = y * metresPerInch;
    if (!pixelSizeFromDpi(xDpi, yDpi))
        return std::nullopt;
    const auto isWholeDpi = [](double dpi, double perMetre) {
        return dpi < 20000 && std::fmod(perMetre, 1000) != 0 &&
               std::abs(dpi - std::round(dpi)) <= metresPerInch;
    };
    if (isWholeDpi(xDpi, x) && isWholeDpi(yDpi, y))
        return pixelSizeFromDpi(std::round(xDpi), std::round(yDpi));
    const double perMetre = x > 1e7 ? 1e9 : x > 1e4 ? 1e6 : 1e3;
    return PixelSize{perMetre / x, perMetre / y, 0, x > 1e7 ? "nm" : x > 1e4 ? "µm" : "mm"};
}

std::optional<std::array<double, 2>> dotsPerMetre(const std::optional<PixelSize>& size) {
    const double unit = size ? sizeIn("m", size->unit) : 0;
    if (unit == 0)
        return std::nullopt;
    return std::array{1 / (size->x * unit), 1 / (size->y * unit)};
}

QByteArray pixelSizeNote(const PixelSize& size) {
    const QStringList parts = {exactNumber(size.x), exactNumber(size.y), size.unit};
    return (toQString(notePrefix) + parts.join(' ')).toUtf8();
}

std::optional<PixelSize> pixelSizeFromNote(std::string_view note) {
    if (!note.starts_with(notePrefix))
        return std::nullopt;
    const QString text = toQString(note.substr(notePrefix.size()));
    const PixelSize size{parseNumber(text.section(' ', 0, 0)).value_or(0),
                         parseNumber(text.section(' ', 1, 1)).value_or(0), 0, text.section(' ', 2)};
    return isPositive(size.x) && isPositive(size.y) ? std::optional(size) : std::nullopt;
}

std::optional<PixelSize> pixelSizeInMetres(double x, double y, double z) {
    if (!isPositive(x) || !isPositive(y))
        return std::nullopt;
    const char* unit = x < 1e-6 ? "nm" : x < 1e-3 ? "µm" : x < 0.1 ? "mm" : "m";
    const auto inUnit = [&](double metres) {
        return isPositive(metres) ? toDigits(metres / sizeIn("m", unit), 12) : 0;
    };
    return PixelSize{inUnit(x), inUnit(y), inUnit(z), unit};
}

} // namespace phasor
