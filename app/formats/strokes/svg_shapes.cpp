#include "app/formats/strokes/svg_shapes.h"

#include "app/data/numbers.h"
#include "app/formats/strokes/svg_path.h"

#include <QHash>
#include <QRectF>

namespace phasor {
namespace {

QString pathCommand(char letter, std::initializer_list<double> values) {
    QString text{QChar(letter)};
    for (const double value : values)
        text += exactNumber(value) + ' ';
    return text;
}

/// A rectangle with rounded corners; with radii of half its sides, an ellipse.
QString roundedRectangle(const QRectF& box, double rx, double ry) {
    if (!(box.width() > 0 && box.height() > 0))
        return {};
    rx = std::clamp(rx, 0.0, box.width() / 2);
    ry = std::clamp(ry, 0.0, box.height() / 2);
    const auto side = [](char letter, double length) {
        return length == 0 ? QString() : pathCommand(letter, {length});
    };
    const auto corner = [&](double dx, double dy) {
        return pathCommand('a', {rx, ry, 0, 0, 1, dx, dy});
    };
    const double across = box.width() - 2 * rx;
    const double down = box.height() - 2 * ry;
    return pathCommand('M', {box.x() + rx, box.y()}) + side('h', across) + corner(rx, ry) +
           side('v', down) + corner(-rx, ry) + side('h', -across) + corner(-rx, -ry) +
           side('v', -down) + corner(rx, -ry) + 'z';
}

} // namespace

double lengthFrom(const QString& text, double whole) {
    static const QHash<QString, double> units = {{"", 1},           {"px", 1},  {"pt", 96.0 / 72},
                                                 {"pc", 16},        {"in", 96}, {"mm", 96 / 25.4},
                                                 {"cm", 96 / 2.54}, {"em", 16}, {"ex", 8}};
    NumberScanner in(text, "");
    const auto value = in.number();
    const QString unit = QString::fromUtf8(QByteArrayView(in.rest())).trimmed();
    if (!value || (unit != "%" && !units.contains(unit)))
        throw Error("'%1' is not a length", text.left(60));
    return *value * (unit == "%" ? whole / 100 : units[unit]);
}

double svgLength(XmlElement element, const char* name, double whole, double otherwise) {
    const QString text = attributeOf(element, name).trimmed();
    return text.isEmpty() || text == "auto" ? otherwise : lengthFrom(text, whole);
}

QString outlineOfShape(XmlElement shape, QSizeF viewport) {
    const auto across = [&](const char* name, double otherwise = 0) {
        return svgLength(shape, name, viewport.width(), otherwise);
    };
    const auto down = [&](const char* name, double otherwise = 0) {
        return svgLength(shape, name, viewport.height(), otherwise);
    };
    if (nameOf(shape) == "path")
        return attributeOf(shape, "d");
    if (const QString points = attributeOf(shape, "points").trimmed();
        nameOf(shape).startsWith("poly") && !points.isEmpty())
        return 'M' + points + (nameOf(shape) == "polygon" ? "z" : "");
    if (nameOf(shape) == "line")
        return pathCommand('M', {across("x1"), down("y1"), across("x2"), down("y2")});
    if (nameOf(shape) != "rect" && nameOf(shape) != "circle" && nameOf(shape) != "ellipse")
        return {};
    const double radius =
        svgLength(shape, "r", std::hypot(viewport.width(), viewport.height()) / std::sqrt(2.0));
    const double rx = across("rx", down("ry", radius));
    const double ry = down("ry", rx);
    if (nameOf(shape) == "rect")
        return roundedRectangle({across("x"), down("y"), across("width"), down("height")}, rx, ry);
    return roundedRectangle({across("cx") - rx, down("cy") - ry, 2 * rx, 2 * ry}, rx, ry);
}

} // namespace phasor
