#include "app/data/numbers.h"
#include "app/io/limits.h"
#include "app/io/strokes/number_scanner.h"
#include "app/io/strokes/readers.h"
#include "app/io/strokes/svg_path.h"
#include "app/io/strokes/svg_style.h"

#include <QRectF>

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

/// What an element gets from those around it.
struct SvgContext {
    QTransform transform;
    QSizeF viewport{100, 100};
    QString fill = "black";
    QString stroke = "none";
    QString visibility;
};

/// In user units; percentages are of `whole`.
double svgLength(const XmlElement& element, QStringView name, double whole, double otherwise = 0) {
    static const QHash<QString, double> units = {{"", 1},           {"px", 1},  {"pt", 96.0 / 72},
                                                 {"pc", 16},        {"in", 96}, {"mm", 96 / 25.4},
                                                 {"cm", 96 / 2.54}, {"em", 16}, {"ex", 8}};
    const QString text = element.attribute(name).trimmed();
    if (text.isEmpty() || text == "auto")
        return otherwise;
    NumberScanner in(text, "");
    const auto value = in.number();
    const QString unit = QString::fromUtf8(QByteArrayView(in.rest())).trimmed();
    if (!value || (unit != "%" && !units.contains(unit)))
        throw Error(Text::tr("'%1' is not a length").arg(text.left(60)));
    return *value * (unit == "%" ? whole / 100 : units[unit]);
}

std::optional<QRectF> viewBoxOf(const XmlElement& element) {
    NumberScanner in(element.attribute(u"viewBox"));
    const double v[] = {in.number().value_or(0), in.number().value_or(0), in.number().value_or(0),
                        in.number().value_or(0)};
    return v[2] > 0 && v[3] > 0 ? std::optional(QRectF(v[0], v[1], v[2], v[3])) : std::nullopt;
}

/// Fits a nested svg's or a symbol's viewBox into a viewport of the given size.
void enterViewport(const XmlElement& element, QSizeF size, SvgContext& context) {
    const auto box = viewBoxOf(element);
    context.viewport = box ? box->size() : size;
    if (!box)
        return;
    const QString aspect = element.attribute(u"preserveAspectRatio");
    double scaleX = size.width() / box->width();
    double scaleY = size.height() / box->height();
    if (!aspect.contains("none"))
        scaleX = scaleY =
            aspect.contains("slice") ? std::max(scaleX, scaleY) : std::min(scaleX, scaleY);
    const auto share = [&](const QString& axis) {
        return aspect.contains(axis + "Min") ? 0 : aspect.contains(axis + "Max") ? 1 : 0.5;
    };
    context.transform =
        QTransform(scaleX, 0, 0, scaleY,
                   share("x") * (size.width() - scaleX * box->width()) - scaleX * box->x(),
                   share("Y") * (size.height() - scaleY * box->height()) - scaleY * box->y()) *
        context.transform;
}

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

/// The path data of a shape; empty for any other element.
QString outlineOfShape(const XmlElement& shape, QSizeF viewport) {
    const auto across = [&](QStringView name, double otherwise = 0) {
        return svgLength(shape, name, viewport.width(), otherwise);
    };
    const auto down = [&](QStringView name, double otherwise = 0) {
        return svgLength(shape, name, viewport.height(), otherwise);
    };
    if (shape.name == "path")
        return shape.attribute(u"d");
    if (const QString points = shape.attribute(u"points").trimmed();
        shape.name.startsWith("poly") && !points.isEmpty())
        return 'M' + points + (shape.name == "polygon" ? "z" : "");
    if (shape.name == "line")
        return pathCommand('M', {across(u"x1"), down(u"y1"), across(u"x2"), down(u"y2")});
    if (shape.name != "rect" && shape.name != "circle" && shape.name != "ellipse")
        return {};
    const double radius =
        svgLength(shape, u"r", std::hypot(viewport.width(), viewport.height()) / std::sqrt(2.0));
    const double rx = across(u"rx", down(u"ry", radius));
    const double ry = down(u"ry", rx);
    if (shape.name == "rect")
        return roundedRectangle({across(u"x"), down(u"y"), across(u"width"), down(u"height")}, rx,
                                ry);
    return roundedRectangle({across(u"cx") - rx, down(u"cy") - ry, 2 * rx, 2 * ry}, rx, ry);
}

class SvgReader {
public:
    SvgReader(const XmlElement& root, Progress& progress)
        : m_root(root), m_style(root), m_progress(progress) {
        root.forEach([&](const XmlElement& element) {
            if (const QString id = element.attribute(u"id"); !id.isEmpty() && !m_byId.contains(id))
                m_byId[id] = &element;
        });
    }

    Strokes read() {
        checkPointCount(weight(m_root, 1));
        draw(m_root, {}, nullptr, 1);
        if (m_drawing.strokes.empty())
            throw Error(
                Text::tr("the SVG has no visible paths or shapes; convert its text to paths, "
                         "or open its picture as an image"));
        return std::move(m_drawing);
    }

private:
    const XmlElement* targetOf(const XmlElement& use) const {
        const QString link = use.attribute(u"href").trimmed();
        return use.name == "use" && link.startsWith('#') ? m_byId.value(link.mid(1)) : nullptr;
    }

    /// A low estimate of the points that an element expands to, so that copies of copies of copies
    /// are refused before any is made.
    double weight(const XmlElement& element, int depth) {
        checkNesting(depth);
        if (const auto known = m_weights.constFind(&element); known != m_weights.constEnd()) {
            if (*known == 0)
                throw Error(Text::tr("line %1: a 'use' element refers to itself; unlink the clone")
                                .arg(element.line));
            return *known;
        }
        m_weights[&element] = 0;
        double sum = 1;
        for (const auto& attribute : element.attributes)
            sum +=
                attribute.first == "href" ? 4 : static_cast<double>(attribute.second.size()) / 64;
        if (const XmlElement* target = targetOf(element))
            sum += weight(*target, depth + 1);
        for (const XmlElement& child : element.children)
            sum += weight(child, depth + 1);
        return m_weights[&element] = sum;
    }

    /// `use` is the element that refers to this one, if any.
    void draw(const XmlElement& element, SvgContext context, const XmlElement* use, int depth) {
        static const QStringList groups = {"svg", "g", "a", "switch"};
        checkNesting(depth);
        m_progress.checkCancelled();
        if (m_style.value(element, "display") == "none" ||
            (element.name == "symbol" && use == nullptr))
            return;
        try {
            enter(element, context, use);
            if (context.visibility != "hidden" &&
                (context.fill != "none" || context.stroke != "none"))
                appendSvgPath(outlineOfShape(element, context.viewport), context.transform,
                              m_drawing.strokes, m_pointCount);
        } catch (const Error& error) {
            throw Error(Text::tr("line %1: %2").arg(element.line).arg(messageOf(error)));
        }
        if (const XmlElement* target = targetOf(element))
            draw(*target, context, &element, depth + 1);
        else if (element.name == "use")
            m_progress.warn(Text::tr("clones of shapes that are not in this file were left out"));
        else if (element.name == "text" || element.name == "flowRoot" || element.name == "image")
            m_progress.warn(
                Text::tr("text and pictures were left out; convert text to paths to keep it"));
        if (!groups.contains(element.name) && element.name != "symbol")
            return;
        for (const XmlElement& child : element.children) {
            if (element.name == "switch" && (child.name == "foreignObject" ||
                                             !child.attribute(u"requiredExtensions").isEmpty()))
                continue;
            draw(child, context, nullptr, depth + 1);
            if (element.name == "switch")
                break;
        }
    }

    void enter(const XmlElement& element, SvgContext& context, const XmlElement* use) {
        context.fill = m_style.value(element, "fill", context.fill);
        context.stroke = m_style.value(element, "stroke", context.stroke);
        context.visibility = m_style.value(element, "visibility", context.visibility);
        context.transform =
            parseSvgTransform(m_style.value(element, "transform")) * context.transform;
        if (const QString clip = m_style.value(element, "clip-path"); clip.startsWith("url"))
            m_progress.warn(Text::tr("clipping was ignored, so shapes are whole"));
        const QSizeF outer = context.viewport;
        const auto sizeOf = [&](const XmlElement& sized, QSizeF otherwise) {
            return QSizeF(svgLength(sized, u"width", outer.width(), otherwise.width()),
                          svgLength(sized, u"height", outer.height(), otherwise.height()));
        };
        if (&element == &m_root) {
            const auto box = viewBoxOf(element);
            context.viewport = box ? box->size() : sizeOf(element, outer);
            return;
        }
        if (element.name == "use" || element.name == "svg")
            context.transform = QTransform(1, 0, 0, 1, svgLength(element, u"x", outer.width()),
                                           svgLength(element, u"y", outer.height())) *
                                context.transform;
        if (element.name == "svg" || element.name == "symbol")
            enterViewport(element, sizeOf(use != nullptr ? *use : element, sizeOf(element, outer)),
                          context);
    }

    const XmlElement& m_root;
    SvgStyle m_style;
    Progress& m_progress;
    QHash<QString, const XmlElement*> m_byId;
    QHash<const XmlElement*, double> m_weights; ///< 0 while an element is being weighed
    Strokes m_drawing;
    std::size_t m_pointCount = 0;
};

} // namespace

Strokes readSvg(const XmlElement& root, Progress& progress) {
    return SvgReader(root, progress).read();
}

} // namespace phasor
