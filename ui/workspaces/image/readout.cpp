#include "ui/workspaces/image/readout.h"

#include "app/data/numbers.h"
#include "app/measure/image/profiles.h"

namespace phasor {
namespace {

const QString readoutGap = QStringLiteral("  ·  ");

QString fixedNumber(double value, int decimals) {
    return QString::number(value, 'f', decimals).replace('-', QChar(0x2212));
}

QString valuesText(const Image& image, int page, QPoint pixel) {
    QStringList values;
    for (int channel = 0; channel < image.channels; ++channel)
        values << roundedNumber(image.value(pixel.x(), pixel.y(), channel, page),
                                isFloating(image.type) ? 6 : 10);
    return (values.join(", ") + ' ' + image.valueUnit).trimmed();
}

} // namespace

QString spectrumReadout(const ImageInfo& image, QPointF frequency, std::complex<double> bin) {
    QStringList parts{
        Text::tr("%1, %2 cycles/px", fixedNumber(frequency.x(), 4), fixedNumber(frequency.y(), 4))};
    if (const double cycles = std::hypot(frequency.x(), frequency.y()); cycles > 0) {
        parts << Text::tr("period %1", periodText(image, frequency.x(), frequency.y()));
        parts << fixedNumber(directionDegrees(frequency.x(), frequency.y()), 1) + QChar(0xb0);
    }
    if (std::abs(bin) > 0)
        parts << Text::tr("%1 dB", fixedNumber(20 * std::log10(std::abs(bin)), 1))
              << Text::tr("phase %1 rad", fixedNumber(std::arg(bin), 2));
    return parts.join(readoutGap);
}

QString pixelReadout(const Image& image, int page, QPoint pixel) {
    QString place = Text::tr("x %1, y %2 px", pixel.x(), pixel.y());
    if (const auto& size = image.pixelSize)
        place += QString(" (%1, %2 %3)")
                     .arg(roundedNumber(pixel.x() * size->x), roundedNumber(pixel.y() * size->y),
                          size->unit);
    return place + readoutGap + Text::tr("original %1", valuesText(image, page, pixel));
}

QString resultReadout(const Image& result, QPoint pixel) {
    return result.rectangle().contains(pixel)
               ? readoutGap + Text::tr("result %1", valuesText(result, 0, pixel))
               : QString();
}

QString periodText(const ImageInfo& image, double fx, double fy) {
    QString pixels = roundedNumber(1 / std::hypot(fx, fy)) + " px";
    if (!image.pixelSize)
        return pixels;
    const PixelSize& size = *image.pixelSize;
    const double cycles = std::hypot(fx / size.x, fy / size.y);
    const Sampling sampling = Sampling::of(image);
    if (sampling.usualUnits().contains("lpi"))
        return Text::tr("%1 (%2 lpi)", pixels,
                        roundedNumber(sampling.express(cycles * size.x, "lpi").value, 3));
    return Text::tr("%1 %2 (%3)", roundedNumber(1 / cycles), size.unit, pixels);
}

QString frequencyUnitText(const QString& unit) {
    return unit.startsWith('/') ? Text::tr("cycles") + unit : unit;
}

} // namespace phasor
