#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/data/polyline.h"
#include "app/formats/strokes/readers.h"
#include "app/formats/strokes/svg_paint.h"
#include "app/formats/strokes/svg_path.h"
#include "app/formats/strokes/svg_shapes.h"

#include <QHash>
#include <QRectF>
#include <QRegularExpression>
#include <QStringList>

#include <algorithm>
#include <cmath>
#include <set>

namespace phasor {
namespace {

/// What an element gets from those around it.
struct SvgContext {
    QTransform transform;
    QSizeF viewport{100, 100};
    SvgPaint paint;
    bool isClone = false;
};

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

class SvgReader {
public:
    SvgReader(XmlElement root, Progress& progress, SvgLayout* layout)
        : m_root(root), m_style(root), m_progress(progress), m_layout(layout) {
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
            if (context.paint.shows())
                addShape(element, context);
            if (nameOf(element) == "text")
                addCaptions(element, context, {});
        } catch (const Error& error) {
            throw XmlError(element, messageOf(error));
        }
        context.isClone |= nameOf(element) == "use";
        if (XmlElement target = targetOf(element))
            draw(target, context, element, depth + 1);
        else if (nameOf(element) == "use")
            m_progress.warn("clones of shapes that are not in this file are not shown, and stay "
                            "only in an SVG result");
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

    void addShape(XmlElement element, const SvgContext& context) {
        const QString data = outlineOfShape(element, context.viewport);
        if (data.isEmpty())
            return;
        const std::size_t first = m_drawing.strokes.size();
        std::vector<SvgSubpath> subpaths;
        if (const QString fault =
                appendSvgPath(data, context.transform, m_drawing.strokes, m_pointCount,
                              m_layout != nullptr ? &subpaths : nullptr);
            !fault.isEmpty()) {
            m_progress.warn("%1, so that path was drawn as far as it goes", fault);
            m_fault.emplace(element, fault);
        }
        StrokeLook look = context.paint.look(std::sqrt(std::abs(context.transform.determinant())),
                                             m_byId, m_style);
        look.shape = static_cast<int>(first);
        for (std::size_t i = first; i < m_drawing.strokes.size(); ++i) {
            m_drawing.strokes[i].look = look;
            m_drawing.strokes[i].outline = static_cast<int>(i);
            if (const QString id = attributeOf(element, "id"); !id.isEmpty()) {
                m_drawing.labelNames = QStringList{"id"};
                m_drawing.strokes[i].labels = QStringList{id};
            }
        }
        if (m_layout == nullptr)
            return;
        // Rules for paths would take hold of a shape that becomes one, so its own paint is pinned.
        QString paint;
        for (const auto& [property, initial] :
             {std::pair("fill", "black"), {"stroke", "none"}, {"stroke-width", "1"}})
            if (const QString own = context.paint.value(property); m_style.hasRules())
                paint += QString("%1:%2;").arg(property, own.isEmpty() ? initial : own);
        m_layout->shapes.push_back({element.offset_debug(), context.transform, context.isClone,
                                    std::move(subpaths), paint});
    }

    /// A span with no place of its own joins the line before it.
    void addCaptions(XmlElement element, const SvgContext& context, QPointF place) {
        const auto firstOf = [&](const char* name, double otherwise) {
            return NumberScanner(attributeOf(element, name)).number().value_or(otherwise);
        };
        place = {firstOf("x", place.x()), firstOf("y", place.y())};
        if (nameOf(element) == "text" || !attributeOf(element, "y").isEmpty()) {
            const double size = context.paint.fontSize();
            const QString anchor = context.paint.value("text-anchor");
            m_drawing.captions.push_back(
                {{},
                 QTransform(size, 0, 0, size, place.x(), place.y()) * context.transform,
                 context.paint.shows() ? context.paint.look(1, m_byId, m_style).fill : 0,
                 anchor == "middle" ? 0.5
                 : anchor == "end"  ? 1
                                    : 0});
        }
        for (const XmlElement child : element.children())
            if (nameOf(child) == "tspan") {
                SvgContext inner = context;
                inner.paint.enter(child, m_style);
                addCaptions(child, inner, place);
            } else
                m_drawing.captions.back().text += child.value();
    }

    /// The page, and how large one of its units is on paper.
    void takePage(QRectF page) {
        const QString height = attributeOf(m_root, "height").trimmed();
        if (page.isEmpty())
            page = {};
        m_drawing.page = page;
        const QString unit = height.right(2);
        if (const auto size = parseNumber(height.chopped(unit.size()));
            size && *size > 0 && !page.isEmpty() &&
            QStringList{"mm", "cm", "in", "pt"}.contains(unit)) {
            m_drawing.unit = unit;
            m_drawing.unitSize = *size / page.height();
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
        context.paint.enter(element, m_style);
        const QPointF origin = transformOrigin(element, context.viewport);
        context.transform = QTransform::fromTranslate(-origin.x(), -origin.y()) *
                            parseSvgTransform(m_style.value(element, "transform")) *
                            QTransform::fromTranslate(origin.x(), origin.y()) * context.transform;
        if (const QString clip = m_style.value(element, "clip-path"); clip.startsWith("url"))
            m_progress.warn("clipping is not shown, so shapes are whole; an SVG result keeps it");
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
            takePage(context.transform.mapRect(box.value_or(QRectF({}, sizeOf(element, {0, 0})))));
            if (m_layout != nullptr)
                m_layout->rootTransform = context.transform;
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
    SvgLayout* m_layout;
    QHash<QString, XmlElement> m_byId;
    QHash<std::size_t, double> m_weights; ///< 0 while an element is being weighed
    Strokes m_drawing;
    std::optional<std::pair<XmlElement, QString>> m_fault; ///< in a path
    std::size_t m_pointCount = 0;
};

} // namespace

Strokes readSvg(XmlElement root, Progress& progress, SvgLayout* layout) {
    return SvgReader(root, progress, layout).read();
}

} // namespace phasor
