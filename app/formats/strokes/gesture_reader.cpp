#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/formats/strokes/readers.h"

namespace phasor {
namespace {

/// The number in an attribute or a child element that has one of the names.
std::optional<double> fieldOfPoint(XmlElement point, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        XmlElement child = point.child(name);
        const QString text =
            !child.empty() ? QString(child.text().get()) : attributeOf(point, name);
        if (text.isNull())
            continue;
        // Programs that print numbers in the user's locale write decimal commas.
        if (const auto value = parseNumber(QString(text).replace(',', '.')))
            return value;
        if (qstrlen(name) == 1 && *name != 't')
            throw XmlError(point, Text::tr("'%1' is not a number", text.left(60)));
    }
    return std::nullopt;
}

bool isPointElement(XmlElement element) {
    static const QStringList names = {"pt", "p", "sample", "dot", "coord", "vertex"};
    return nameOf(element).endsWith("point") || names.contains(nameOf(element));
}

} // namespace

Strokes readGestureXml(XmlElement root) {
    Strokes drawing;
    int gestures = 0;
    std::size_t points = 0;
    forEachElement(root, [&](XmlElement parent) {
        gestures += nameOf(parent) == "gesture";
        Stroke stroke{.drawing = std::max(gestures - 1, 0)};
        for (XmlElement element : parent.children()) {
            if (!isPointElement(element))
                continue;
            const auto x = fieldOfPoint(element, {"x"});
            const auto y = fieldOfPoint(element, {"y"});
            if (x.has_value() != y.has_value())
                throw XmlError(element, Text::tr("the point lacks x or y"));
            if (!x)
                continue;
            checkPointCount(static_cast<double>(++points));
            stroke.points.emplace_back(*x, *y);
            if (const auto time = fieldOfPoint(element, {"t", "time", "timestamp"}))
                stroke.time.push_back(*time);
            if (const auto pressure = fieldOfPoint(element, {"pressure", "force", "p"}))
                stroke.pressure.push_back(*pressure);
        }
        if (!stroke.points.empty())
            drawing.strokes.push_back(std::move(stroke));
    });
    if (drawing.strokes.empty())
        throw Error("it is XML (<%1>), but not SVG, InkML or a list of points with x and y; export "
                    "the data as CSV",
                    nameOf(root).left(60));
    if (gestures > 0)
        drawing.timeUnit = "ms";
    return drawing;
}

} // namespace phasor
