#include "app/data/numbers.h"
#include "app/io/limits.h"
#include "app/io/strokes/readers.h"

namespace phasor {
namespace {

/// The number in an attribute or a child element that has one of the names.
std::optional<double> fieldOfPoint(const XmlElement& point,
                                   std::initializer_list<QStringView> names) {
    for (const QStringView name : names) {
        const XmlElement* child = point.child(name);
        const QString text = child != nullptr ? child->text : point.attribute(name);
        if (text.isNull())
            continue;
        // Programs that print numbers in the user's locale write decimal commas.
        if (const auto value = parseNumber(QString(text).replace(',', '.')))
            return value;
        if (name.size() == 1 && name != u"t")
            throw Error(
                Text::tr("line %1: '%2' is not a number").arg(point.line).arg(text.left(60)));
    }
    return std::nullopt;
}

bool isPointElement(const XmlElement& element) {
    static const QStringList names = {"pt", "p", "sample", "dot", "coord", "vertex"};
    return element.name.endsWith("point", Qt::CaseInsensitive) ||
           names.contains(element.name, Qt::CaseInsensitive);
}

} // namespace

Strokes readGestureXml(const XmlElement& root) {
    Strokes drawing;
    int gestures = 0;
    std::size_t points = 0;
    root.forEach([&](const XmlElement& parent) {
        gestures += parent.name.compare("gesture", Qt::CaseInsensitive) == 0;
        Stroke stroke{.drawing = std::max(gestures - 1, 0)};
        for (const XmlElement& element : parent.children) {
            if (!isPointElement(element))
                continue;
            const auto x = fieldOfPoint(element, {u"x"});
            const auto y = fieldOfPoint(element, {u"y"});
            if (x.has_value() != y.has_value())
                throw Error(Text::tr("line %1: the point lacks x or y").arg(element.line));
            if (!x)
                continue;
            checkPointCount(static_cast<double>(++points));
            stroke.points.emplace_back(*x, *y);
            if (const auto time = fieldOfPoint(element, {u"t", u"time", u"timestamp"}))
                stroke.time.push_back(*time);
            if (const auto pressure = fieldOfPoint(element, {u"pressure", u"force", u"p"}))
                stroke.pressure.push_back(*pressure);
        }
        if (!stroke.points.empty())
            drawing.strokes.push_back(std::move(stroke));
    });
    if (drawing.strokes.empty())
        throw Error(
            Text::tr("it is XML (<%1>), but not SVG, InkML or a list of points with x and y; "
                     "export the data as CSV")
                .arg(root.name.left(60)));
    if (gestures > 0)
        drawing.timeUnit = "ms";
    return drawing;
}

} // namespace phasor
