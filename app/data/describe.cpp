#include "app/data/describe.h"

#include "app/data/numbers.h"

namespace phasor {
namespace {

QString counted(std::size_t count, const QString& one, const QString& many) {
    return count == 1 ? one : many.arg(count);
}

QString describeHeld(const Signal& signal) {
    QString text = counted(signal.length(), Text::tr("1 sample"), Text::tr("%1 samples"));
    if (signal.isComplex())
        text += Text::tr(" (complex)");
    if (signal.channels.size() > 1)
        text += Text::tr(" × %1 channels", signal.channels.size());
    if (!signal.rate)
        return text + Text::tr(", rate unknown");
    if (signal.axisUnit != "s")
        return text + Text::tr(", %1 per %2", roundedNumber(*signal.rate, 6), signal.axisUnit);
    const double step = 1 / *signal.rate;
    if (step >= 86400)
        return text + Text::tr(", every %1 d", roundedNumber(step / 86400));
    if (step > 1)
        return text + Text::tr(", every %1 s", roundedNumber(step, 6));
    text += Text::tr(" at %1", withUnit(*signal.rate, "Hz", 6));
    return signal.centre ? text + Text::tr(", around %1", withUnit(*signal.centre, "Hz", 9)) : text;
}

QString describeHeld(const Image& image) {
    const QString layouts[] = {Text::tr("grey"), Text::tr("grey + alpha"), "RGB", "RGBA"};
    QString text =
        Text::tr("%1 × %2 %3 %4-bit", image.width, image.height,
                 !image.bands           ? layouts[image.channels - 1]
                 : image.bands->areInks ? "CMYK"
                                        : Text::tr("%1 bands", image.bands->samples.channels),
                 bytesPerSample(image.type) * 8);
    if (isFloating(image.type))
        text += Text::tr(" float");
    QStringList sizes;
    for (const StackAxis& axis : image.axes)
        sizes << QString::number(axis.size) + ' ' + axis.name;
    if (image.pages > 1)
        text += sizes.isEmpty() ? Text::tr(", %1 pages", image.pages) : ", " + sizes.join(" × ");
    if (const auto& size = image.pixelSize)
        text += size->unit == "inch" ? Text::tr(", %1 dpi", roundedNumber(1 / size->x))
                                     : Text::tr(", %1 %2/px", roundedNumber(size->x), size->unit);
    return text;
}

QString describeHeld(const Strokes& strokes) {
    std::size_t points = 0;
    for (const Stroke& stroke : strokes.strokes)
        points += stroke.points.size();
    return counted(strokes.strokes.size(), Text::tr("1 stroke"), Text::tr("%1 strokes")) + ", " +
           counted(points, Text::tr("1 point"), Text::tr("%1 points"));
}

} // namespace

QString describe(const Data& data) {
    return std::visit([](const auto& held) { return describeHeld(held); }, data);
}

} // namespace phasor
