#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/data/polyline.h"
#include "app/formats/strokes/readers.h"
#include "app/formats/strokes/svg_path.h"

#include <QHash>
#include <QRectF>
#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <cmath>
#include <set>

namespace phasor {
namespace {

const QRegularExpression namesOfPart("(?=[.#])");

/// All that a selector may know an element by.
QStringList selectorsOf(XmlElement element) {
    QStringList names{"*", nameOf(element), '#' + attributeOf(element, "id")};
    for (const QString& name :
         attributeOf(element, "class").split(' ', Qt::SkipEmptyParts).mid(0, 16))
        names << '.' + name;
    return names;
}

/// As much of CSS as tells whether a shape shows: attributes, `style`, and the document's rules
/// for tags, classes and ids, alone or within others.
class SvgStyle {
public:
    explicit SvgStyle(XmlElement root);

    /// The element's own value, or `inherited` if it has none.
    QString value(XmlElement element, const char* property, const QString& inherited = {}) const;

private:
    struct Rule {
        QStringList parts; ///< such as "g.guides", ">" and "rect"
        int weight = 0;
        QString declarations;
    };

    static bool matches(XmlElement element, const QStringList& parts, qsizetype last);

    std::vector<Rule> m_rules;                 ///< the weakest first
    QMultiHash<QString, std::size_t> m_byName; ///< by the last tag, class or id that they name
};

SvgStyle::SvgStyle(XmlElement root) {
    forEachElement(root, [&](XmlElement element) {
        if (nameOf(element) != "style")
            return;
        for (const QString& rule : QString(element.text().get()).split('}')) {
            const QString declarations = ';' + rule.section('{', 1, 1).left(1000);
            for (QString selector : rule.section('{', 0, 0).section("*/", -1).split(',')) {
                const QStringList parts = selector.replace('>', " > ").simplified().split(' ');
                if (parts.size() <= 6)
                    m_rules.push_back(
                        {parts,
                         static_cast<int>(100 * selector.count('#') + 10 * selector.count('.') +
                                          parts.filter(QRegularExpression("^\\w")).size()),
                         declarations});
            }
        }
    });
    std::ranges::stable_sort(m_rules, {}, &Rule::weight);
    for (std::size_t i = 0; i < m_rules.size(); ++i)
        m_byName.insert(m_rules[i].parts.last().split(namesOfPart).last(), i);
}

bool SvgStyle::matches(XmlElement element, const QStringList& parts, qsizetype last) {
    const QStringList names = selectorsOf(element);
    for (const QString& wanted : parts[last].split(namesOfPart, Qt::SkipEmptyParts))
        if (!names.contains(wanted))
            return false;
    const bool isChild = last > 1 && parts[last - 1] == ">";
    int tries = isChild ? 1 : 12;
    for (XmlElement outer = element.parent();
         last > 0 && outer.type() == pugi::node_element && tries-- > 0; outer = outer.parent())
        if (matches(outer, parts, last - (isChild ? 2 : 1)))
            return true;
    return last == 0;
}

QString SvgStyle::value(XmlElement element, const char* property, const QString& inherited) const {
    QString declarations;
    std::set<std::size_t> rules;
    for (const QString& name : m_rules.empty() ? QStringList() : selectorsOf(element))
        for (const std::size_t rule : m_byName.values(name))
            rules.insert(rule);
    for (const std::size_t rule : rules)
        if (m_rules[rule].declarations.contains(property) &&
            matches(element, m_rules[rule].parts, m_rules[rule].parts.size() - 1))
            declarations += m_rules[rule].declarations;
    declarations += ';' + attributeOf(element, "style");
    QString found = attributeOf(element, property).trimmed();
    if (declarations.contains(property))
        for (const QStringView declaration : QStringView(declarations).split(';'))
            if (const qsizetype colon = declaration.indexOf(':');
                colon > 0 && declaration.left(colon).trimmed() == QLatin1String(property) &&
                (declaration.contains('!') || !found.contains('!')))
                found = declaration.mid(colon + 1).toString();
    found = found.section('!', 0, 0).trimmed();
    return found.isEmpty() || found == "inherit" ? inherited : found;
}

/// What an element gets from those around it.
struct SvgContext {
    QTransform transform;
    QSizeF viewport{100, 100};
    QString fill = "black";
    QString stroke = "none";
    QString visibility;
};

/// In user units; percentages are of `whole`.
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

double svgLength(XmlElement element, const char* name, double whole, double otherwise = 0) {
    const QString text = attributeOf(element, name).trimmed();
    return text.isEmpty() || text == "auto" ? otherwise : lengthFrom(text, whole);
}

std::optional<QRectF> viewBoxOf(XmlElement element) {
    NumberScanner in(attributeOf(element, "viewbox"));
    const double v[] = {in.number().value_or(0), in.number().value_or(0), in.number().value_or(0),
                        in.number().value_or(0)};
    return v[2] > 0 && v[3] > 0 ? std::optional(QRectF(v[0], v[1], v[2], v[3])) : std::nullopt;
}

/// Fits a nested svg's or a symbol's viewBox into a viewport of the given size.
void enterViewport(XmlElement element, QSizeF size, SvgContext& context) {
    const auto box = viewBoxOf(element);
    context.viewport = box ? box->size() : size;
    if (!box)
        return;
    const QString aspect = attributeOf(element, "preserveaspectratio");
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

class SvgReader {
public:
    SvgReader(XmlElement root, Progress& progress)
        : m_root(root), m_style(root), m_progress(progress) {
        forEachElement(root, [&](XmlElement element) {
            if (const QString id = attributeOf(element, "id");
                !id.isEmpty() && !m_byId.contains(id))
                m_byId[id] = element;
        });
    }

    Strokes read() {
        checkPointCount(weight(m_root, 1));
        draw(m_root, {}, {}, 1);
        if (m_drawing.strokes.empty() && m_fault)
            throw XmlError(m_fault->first, m_fault->second);
        if (m_drawing.strokes.empty())
            throw Error("the SVG has no visible paths or shapes; convert its text to paths, or "
                        "open its picture as an image");
        return std::move(m_drawing);
    }

private:
    XmlElement targetOf(XmlElement use) const {
        const QString link = attributeOf(use, "href").trimmed();
        return nameOf(use) == "use" && link.startsWith('#') ? m_byId.value(link.mid(1))
                                                            : XmlElement();
    }

    /// A low estimate of the points that an element expands to, so that copies of copies of copies
    /// are refused before any is made.
    double weight(XmlElement element, int depth) {
        checkNesting(depth);
        if (const auto known = m_weights.constFind(element.hash_value());
            known != m_weights.constEnd()) {
            if (*known == 0)
                throw XmlError(element,
                               Text::tr("a 'use' element refers to itself; unlink the clone"));
            return *known;
        }
        m_weights[element.hash_value()] = 0;
        double sum = 1;
        for (const pugi::xml_attribute attribute : element.attributes())
            sum += qstrcmp(attribute.name(), "href") == 0
                       ? 4
                       : static_cast<double>(qstrlen(attribute.value())) / 64;
        if (XmlElement target = targetOf(element))
            sum += weight(target, depth + 1);
        for (XmlElement child : element.children())
            sum += weight(child, depth + 1);
        return m_weights[element.hash_value()] = sum;
    }

    /// `use` is the element that refers to this one, if any.
    void draw(XmlElement element, SvgContext context, XmlElement use, int depth) {
        static const QStringList groups = {"svg", "g", "a", "switch"};
        checkNesting(depth);
        m_progress.checkCancelled();
        if (m_style.value(element, "display") == "none" ||
            parseNumber(m_style.value(element, "opacity")) == 0 ||
            (nameOf(element) == "symbol" && use.empty()))
            return;
        try {
            enter(element, context, use);
            if (context.visibility != "hidden" && context.visibility != "collapse" &&
                (context.fill != "none" || context.stroke != "none"))
                if (const QString fault =
                        appendSvgPath(outlineOfShape(element, context.viewport), context.transform,
                                      m_drawing.strokes, m_pointCount);
                    !fault.isEmpty()) {
                    m_progress.warn("%1, so that path was drawn as far as it goes", fault);
                    m_fault.emplace(element, fault);
                }
        } catch (const Error& error) {
            throw XmlError(element, messageOf(error));
        }
        if (XmlElement target = targetOf(element))
            draw(target, context, element, depth + 1);
        else if (nameOf(element) == "use")
            m_progress.warn("clones of shapes that are not in this file were left out");
        else if (nameOf(element) == "text" || nameOf(element) == "flowroot" ||
                 nameOf(element) == "image")
            m_progress.warn("text and pictures were left out; convert text to paths to keep it");
        if (!groups.contains(nameOf(element)) && nameOf(element) != "symbol")
            return;
        for (XmlElement child : element.children()) {
            if (nameOf(element) == "switch" &&
                (nameOf(child) == "foreignobject" ||
                 !attributeOf(child, "requiredextensions").isEmpty()))
                continue;
            draw(child, context, {}, depth + 1);
            if (nameOf(element) == "switch")
                break;
        }
    }

    /// The point that an element's transform turns and scales about.
    QPointF transformOrigin(XmlElement element, QSizeF viewport) const {
        QStringList words =
            m_style.value(element, "transform-origin").split(' ', Qt::SkipEmptyParts).mid(0, 2);
        if (words.isEmpty())
            return {};
        words.resize(2, "center");
        if (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right")
            words.swapItemsAt(0, 1);
        QRectF box({}, viewport);
        if (m_style.value(element, "transform-box")
                .contains(QRegularExpression("fill|stroke|content|border"))) {
            std::vector<Stroke> own;
            std::size_t count = 0;
            Bounds bounds;
            forEachElement(element, [&](XmlElement part) {
                appendSvgPath(outlineOfShape(part, viewport), {}, own, count);
            });
            for (const Stroke& stroke : own)
                bounds.add(Bounds::of(stroke.points));
            if (!own.empty())
                box = QRectF(QPointF(bounds.low.real(), bounds.low.imag()),
                             QPointF(bounds.high.real(), bounds.high.imag()));
        }
        static const QHash<QString, QString> shares{{"left", "0%"},
                                                    {"top", "0%"},
                                                    {"center", "50%"},
                                                    {"right", "100%"},
                                                    {"bottom", "100%"}};
        return box.topLeft() + QPointF(lengthFrom(shares.value(words[0], words[0]), box.width()),
                                       lengthFrom(shares.value(words[1], words[1]), box.height()));
    }

    void enter(XmlElement element, SvgContext& context, XmlElement use) {
        context.fill = m_style.value(element, "fill", context.fill);
        context.stroke = m_style.value(element, "stroke", context.stroke);
        context.visibility = m_style.value(element, "visibility", context.visibility);
        const QPointF origin = transformOrigin(element, context.viewport);
        context.transform = QTransform::fromTranslate(-origin.x(), -origin.y()) *
                            parseSvgTransform(m_style.value(element, "transform")) *
                            QTransform::fromTranslate(origin.x(), origin.y()) * context.transform;
        if (const QString clip = m_style.value(element, "clip-path"); clip.startsWith("url"))
            m_progress.warn("clipping was ignored, so shapes are whole");
        const QSizeF outer = context.viewport;
        const auto sizeOf = [&](XmlElement sized, QSizeF otherwise) {
            return QSizeF(svgLength(sized, "width", outer.width(), otherwise.width()),
                          svgLength(sized, "height", outer.height(), otherwise.height()));
        };
        if (element == m_root) {
            const auto box = viewBoxOf(element);
            context.viewport = box ? box->size() : sizeOf(element, outer);
            // The units stay those of the viewBox's height, and x is stretched as the page
            // stretches it.
            const bool isSized = !attributeOf(element, "width").contains('%') &&
                                 !attributeOf(element, "height").contains('%');
            if (const QSizeF page = sizeOf(element, {0, 0});
                box && isSized && !page.isEmpty() &&
                attributeOf(element, "preserveaspectratio").contains("none"))
                context.transform =
                    QTransform::fromScale(
                        page.width() / box->width() / (page.height() / box->height()), 1) *
                    context.transform;
            return;
        }
        if (nameOf(element) == "use" || nameOf(element) == "svg")
            context.transform = QTransform(1, 0, 0, 1, svgLength(element, "x", outer.width()),
                                           svgLength(element, "y", outer.height())) *
                                context.transform;
        if (nameOf(element) == "svg" || nameOf(element) == "symbol")
            enterViewport(element, sizeOf(!use.empty() ? use : element, sizeOf(element, outer)),
                          context);
    }

    XmlElement m_root;
    SvgStyle m_style;
    Progress& m_progress;
    QHash<QString, XmlElement> m_byId;
    QHash<std::size_t, double> m_weights; ///< 0 while an element is being weighed
    Strokes m_drawing;
    std::optional<std::pair<XmlElement, QString>> m_fault; ///< in a path
    std::size_t m_pointCount = 0;
};

} // namespace

Strokes readSvg(XmlElement root, Progress& progress) {
    return SvgReader(root, progress).read();
}

} // namespace phasor
