#include "ui/workspaces/image/readout.h"

#include "app/analysis/image/profiles.h"
#include "app/data/error.h"
#include "app/data/frequency.h"
#include "app/data/numbers.h"

namespace phasor {
namespace {

const QString readoutGap = QStringLiteral("  ·  ");

QString fixedNumber(double value, int decimals) {
    return QString::number(value, 'f', decimals).replace('-', QChar(0x2212));
}

QString physicalPeriod(const ImageInfo& image, QPointF frequency) {
    const PixelSize& size = image.pixelSize.value();
    const double cycles = std::hypot(frequency.x() / size.x, frequency.y() / size.y);
    const Sampling sampling = Sampling::of(image);
    if (!sampling.usualUnits().contains("lpi"))
        return roundedNumber(1 / cycles, 3) + ' ' + size.unit;
    const auto in = [&](const char* unit) {
        return roundedNumber(sampling.express(cycles * size.x, unit).value, 3);
    };
    return Text::tr("%1 mm, %2 lpi").arg(in("mm"), in("lpi"));
}

} // namespace

QString spectrumReadout(const ImageInfo& image, QPointF frequency, std::complex<double> bin) {
    QStringList parts{Text::tr("%1, %2 cycles/px")
                          .arg(fixedNumber(frequency.x(), 4), fixedNumber(frequency.y(), 4))};
    if (const double cycles = std::hypot(frequency.x(), frequency.y()); cycles > 0) {
        parts << Text::tr("period %1 px").arg(roundedNumber(1 / cycles, 4));
        if (image.pixelSize)
            parts.last() += " (" + physicalPeriod(image, frequency) + ')';
        parts << fixedNumber(directionDegrees(frequency.x(), frequency.y()), 1) + QChar(0xb0);
    }
    if (std::abs(bin) > 0)
        parts << Text::tr("%1 dB").arg(fixedNumber(20 * std::log10(std::abs(bin)), 1))
              << Text::tr("phase %1 rad").arg(fixedNumber(std::arg(bin), 2));
    return parts.join(readoutGap);
}

QString pixelReadout(const Image& image, int page, QPoint pixel) {
    QString place = Text::tr("x %1, y %2 px").arg(pixel.x()).arg(pixel.y());
    if (const auto& size = image.pixelSize)
        place += QString(" (%1, %2 %3)")
                     .arg(roundedNumber(pixel.x() * size->x), roundedNumber(pixel.y() * size->y),
                          size->unit);
    QStringList values;
    for (int channel = 0; channel < image.channels; ++channel)
        values << roundedNumber(image.value(pixel.x(), pixel.y(), channel, page),
                                isFloating(image.type) ? 6 : 10);
    return place + readoutGap + Text::tr("original %1").arg(values.join(", "));
}

} // namespace phasor
