#include "app/io/images/calibration.h"

#include "app/data/numbers.h"
#include "app/io/input.h"

#include <QMap>
#include <QRegularExpression>

#include <cmath>

namespace phasor {
namespace {

constexpr double metresPerInch = 0.0254;
constexpr std::string_view notePrefix = "pixel size: ";

bool isPositive(double value) {
    return std::isfinite(value) && value > 0;
}

QString captured(const QString& text, const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::MultilineOption)
        .match(text)
        .captured(1)
        .trimmed();
}

/// One spelling for each unit, with ImageJ's \uXXXX escapes undone.
QString usualUnit(QString unit) {
    static const QRegularExpression escape(R"(\\u([0-9A-Fa-f]{4}))");
    for (auto match = escape.match(unit); match.hasMatch(); match = escape.match(unit))
        unit.replace(match.capturedStart(), 6, QChar(match.captured(1).toUShort(nullptr, 16)));
    static const QStringList microns = {"micron",     "microns",    "um",
                                        "micrometer", "micrometre", "\u03bcm"};
    if (microns.contains(unit, Qt::CaseInsensitive))
        return "µm";
    return unit == "inches" || unit == "in" ? "inch" : unit;
}

std::optional<PixelSize> omePixelSize(const QString& xml) {
    const auto size = [&](char axis) {
        return parseNumber(captured(xml, QString("PhysicalSize%1=\"([^\"]*)").arg(axis)))
            .value_or(0);
    };
    if (!isPositive(size('X')))
        return std::nullopt;
    const QString unit = captured(xml, "PhysicalSizeXUnit=\"([^\"]*)").replace("&#181;", "µ");
    return PixelSize{size('X'), isPositive(size('Y')) ? size('Y') : size('X'), size('Z'),
                     unit.isEmpty() ? "µm" : usualUnit(unit)};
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
    static const QMap<QString, double> metres = {
        {"pm", 1e-12}, {"Å", 1e-10}, {"nm", 1e-9}, {"µm", 1e-6},           {"mm", 1e-3},
        {"cm", 1e-2},  {"m", 1},     {"km", 1e3},  {"inch", metresPerInch}};
    const double unit = size ? metres.value(usualUnit(size->unit)) : 0;
    if (unit == 0)
        return std::nullopt;
    return std::array{1 / (size->x * unit), 1 / (size->y * unit)};
}

std::optional<PixelSize> pixelSizeFromDescription(const QString& description, double xResolution,
                                                  double yResolution) {
    if (description.contains("<OME"))
        return omePixelSize(description);
    const QString unit = usualUnit(captured(description, "^unit=(.{1,40})"));
    if (!description.startsWith("ImageJ=") || unit.isEmpty() || unit.startsWith("pixel") ||
        !isPositive(xResolution))
        return std::nullopt;
    const double spacing = parseNumber(captured(description, "^spacing=(.*)")).value_or(0);
    return PixelSize{1 / xResolution, 1 / (isPositive(yResolution) ? yResolution : xResolution),
                     std::abs(spacing), unit};
}

int imageJPageCount(const QString& description) {
    return description.startsWith("ImageJ=") ? captured(description, "^images=(.*)").toInt() : 0;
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

} // namespace phasor
