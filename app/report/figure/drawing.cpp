#include "app/report/figure/marks.h"

#include "app/report/colour_map.h"

#include <QFontMetricsF>
#include <QGuiApplication>
#include <QPainter>
#include <QRegularExpression>

namespace phasor {
namespace {

struct TextStyle {
    int pixels;
    QRgb colour;
    QFont::Weight weight = QFont::Normal;

    QFont font() const {
        QFont font = QGuiApplication::font();
        font.setPixelSize(pixels);
        font.setWeight(weight);
        font.setHintingPreference(QFont::PreferNoHinting);
        return font;
    }
    double widthOf(const QString& text) const {
        return QFontMetricsF(font()).horizontalAdvance(text);
    }
};

constexpr TextStyle titleStyle{17, 0x1b2028, QFont::DemiBold};
constexpr TextStyle labelStyle{13, 0x2c333d};
constexpr TextStyle smallStyle{12, 0x59626e};
constexpr QRgb frameColour = 0x8a929c;
constexpr double pageMargin = 16;
constexpr double colourBarWidth = 14;
constexpr double yTickSpacing = 42;

/// Told apart with the common kinds of colour blindness too.
QColor curveColour(const Figure& figure, std::size_t index) {
    constexpr QRgb palette[] = {0x1a6fc4, 0xe0701a, 0x159a78, 0xc2447f,
                                0x7a5cc6, 0xb39410, 0x4aaed9, 0x555d68};
    const QColor& own = figure.curves[index].colour;
    return own.isValid() ? own : QColor(palette[index % std::size(palette)]);
}

Scale dataScale(const Figure& figure, bool vertical) {
    const FigureAxis& axis = vertical ? figure.y : figure.x;
    Extent extent;
    if (const auto& picture = figure.picture) {
        const double first = vertical ? picture->yFirst : picture->xFirst;
        const double last = vertical ? picture->yLast : picture->xLast;
        const double cell = (last - first) / (vertical ? picture->height : picture->width);
        for (const double edge : {first, first + cell, last - cell, last})
            extent.include(edge, axis);
        return {axis, extent, 0};
    }
    for (const FigureCurve& curve : figure.curves)
        for (std::size_t i = 0; i < pointCount(curve); ++i)
            if (!vertical || !(xOf(curve, i) < figure.x.minimum.value_or(-INFINITY) ||
                               xOf(curve, i) > figure.x.maximum.value_or(INFINITY)))
                extent.include(vertical ? curve.y[i] : xOf(curve, i), axis);
    return {axis, extent, vertical || figure.equalAspect ? 0.06 : 0};
}

class FigurePainter {
public:
    FigurePainter(QPainter& painter, const Figure& figure, double dotsPerUnit)
        : m_painter(painter), m_figure(figure), m_dots(dotsPerUnit), m_x(dataScale(figure, false)),
          m_y(dataScale(figure, true)) {
        if (figure.picture) {
            Extent extent;
            for (const float value : figure.picture->values)
                extent.include(value, figure.picture->scale);
            m_colour.emplace(figure.picture->scale, extent, 0);
        }
    }

    /// Makes this the plot from `top` to `bottom` of the page, above or below others.
    void stack(double top, double bottom, bool isLowest) {
        m_top = top;
        m_bottom = bottom;
        m_isLowest = isLowest;
    }

    void paint() {
        m_painter.setRenderHint(QPainter::Antialiasing);
        layOut(m_top > 0 ? m_top : drawHeading());
        if (m_colour)
            drawPicture();
        drawAxes();
        for (std::size_t index = 0; index < m_figure.curves.size(); ++index)
            drawCurve(index);
        drawMarkers();
    }

private:
    QColor inked(QRgb grey) const {
        return m_figure.dark ? QColor(~grey).lighter(115) : QColor(grey);
    }

    /// `anchor` is at mid-height, and `align` of the way along the text.
    void drawText(const QPointF& anchor, double align, QString text, const TextStyle& style,
                  double room = 1e4) {
        static const QRegularExpression notInXml(R"([\x00-\x1f\x{fffe}\x{ffff}])");
        const QFontMetricsF metrics(style.font());
        text = metrics.elidedText(text.replace(notInXml, " "), Qt::ElideRight, room);
        m_painter.setFont(style.font());
        m_painter.setPen(inked(style.colour));
        m_painter.drawText(
            anchor + QPointF(-align * metrics.horizontalAdvance(text), metrics.capHeight() / 2),
            text);
    }

    void drawUpright(double x, const QString& text) {
        m_painter.save();
        m_painter.translate(x, m_area.center().y());
        m_painter.rotate(-90);
        drawText({}, 0.5, text, labelStyle, m_area.height() + 60);
        m_painter.restore();
    }

    void drawRule(const QLineF& line, QRgb colour) {
        m_painter.setPen(QPen(inked(colour), 1, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(line);
    }

    QPen curvePen(std::size_t index, double width) const {
        return {curveColour(m_figure, index), width,
                m_figure.curves[index].dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap,
                Qt::RoundJoin};
    }

    /// Draws the titles and the legend, which covers no data there, and returns their bottom edge.
    double drawHeading() {
        const double room = m_figure.size.width() - 2 * pageMargin;
        double top = pageMargin;
        for (const auto& [text, style] :
             {std::pair(m_figure.title, titleStyle), std::pair(m_figure.subtitle, smallStyle)})
            if (!text.isEmpty()) {
                drawText({pageMargin, top + style.pixels / 2.0}, 0, text, style, room);
                top += style.pixels + 8;
            }
        constexpr double rowHeight = 20;
        double used = 0;
        for (std::size_t index = 0; index < m_figure.curves.size(); ++index) {
            const QString& name = m_figure.curves[index].name;
            if (name.isEmpty())
                continue;
            const double width = std::min(room, 44 + labelStyle.widthOf(name));
            if (used + width > room) {
                if (top > m_figure.size.height() / 4.0)
                    break;
                top += rowHeight;
                used = 0;
            }
            const QPointF left(pageMargin + used, top + rowHeight / 2);
            m_painter.setPen(curvePen(index, 2.5));
            m_painter.drawLine(left + QPointF(1, 0), left + QPointF(19, 0));
            drawText(left + QPointF(26, 0), 0, name, labelStyle, room - 26);
            used += width;
        }
        return top + (used > 0 ? rowHeight + 8 : 8);
    }

    static double widestLabel(const std::vector<Tick>& ticks) {
        double widest = 0;
        for (const Tick& tick : ticks)
            widest = std::max(widest, smallStyle.widthOf(tick.label));
        return widest;
    }

    /// Stacked plots line up.
    double labelRoom() const {
        return m_bottom > 0 ? smallStyle.widthOf("−0.000") : widestLabel(m_y.ticks(yTickSpacing));
    }

    void placeScales() {
        m_x.place(m_area.left(), m_area.right());
        m_y.place(m_area.bottom(), m_area.top());
        if (m_colour)
            m_colour->place(m_area.bottom(), m_area.top());
    }

    void layOut(double top) {
        const double bottom =
            !m_isLowest ? m_bottom - 14
                        : m_figure.size.height() - pageMargin - (m_x.title().isEmpty() ? 14 : 36);
        m_area = QRectF(0, top, 1, std::max(10.0, bottom - top));
        placeScales();
        const double left = pageMargin + (m_y.title().isEmpty() ? 8 : 32) + labelRoom();
        const double right =
            pageMargin + (m_colour ? 58 + widestLabel(m_colour->ticks(yTickSpacing)) : 10);
        m_area.setLeft(left);
        m_area.setWidth(std::max(10.0, m_figure.size.width() - right - left));
        if (m_figure.equalAspect) {
            const double unitsPerDot =
                std::max(m_x.span() / m_area.width(), m_y.span() / m_area.height());
            if (m_colour) { // A picture fills its frame, so the frame gives way.
                const QPointF centre = m_area.center();
                m_area.setSize({std::max(2.0, m_x.span() / unitsPerDot),
                                std::max(2.0, m_y.span() / unitsPerDot)});
                m_area.moveCenter(centre);
            } else {
                m_x.setSpan(unitsPerDot * m_area.width());
                m_y.setSpan(unitsPerDot * m_area.height());
            }
        }
        m_area = m_area.toRect();
        placeScales();
    }

    void drawPicture() {
        const FigurePicture& picture = *m_figure.picture;
        m_painter.drawImage(m_area, pictureDots(picture, m_x, m_y, *m_colour, m_area,
                                                (m_area.size() * m_dots).toSize()));

        const QRectF bar(m_area.right() + 14, m_area.top(), colourBarWidth, m_area.height());
        QImage ramp(1, 256, QImage::Format_RGB32);
        for (int level = 0; level < 256; ++level)
            ramp.setPixel(0, 255 - level, colourMap(picture.colourMap).colours[level]);
        m_painter.drawImage(bar, ramp.scaled((bar.size() * m_dots).toSize()));
        const std::vector<Tick> ticks = m_colour->ticks(yTickSpacing);
        for (const Tick& tick : ticks) {
            const double y = m_colour->map(tick.value);
            drawRule({bar.right(), y, bar.right() + (tick.label.isEmpty() ? 2 : 4), y},
                     frameColour);
            drawText({bar.right() + 7, y}, 0, tick.label, smallStyle);
        }
        drawUpright(bar.right() + 22 + widestLabel(ticks), m_colour->title());
    }

    void drawAxes() {
        const auto gridColour = [](const Tick& tick) -> QRgb {
            return tick.label.isEmpty() ? 0xf3f4f6 : 0xe4e7eb;
        };
        for (const Tick& tick : m_x.ticks(std::max(64.0, 24 + widestLabel(m_x.ticks(64))))) {
            const double x = m_x.map(tick.value);
            if (!m_colour)
                drawRule({x, m_area.top(), x, m_area.bottom()}, gridColour(tick));
            drawRule({x, m_area.bottom(), x, m_area.bottom() + (tick.label.isEmpty() ? 3 : 5)},
                     frameColour);
            if (m_isLowest)
                drawText({x, m_area.bottom() + 15}, 0.5, tick.label, smallStyle);
        }
        const std::vector<Tick> yTicks = m_y.ticks(yTickSpacing);
        for (const Tick& tick : yTicks) {
            const double y = m_y.map(tick.value);
            if (!m_colour)
                drawRule({m_area.left(), y, m_area.right(), y}, gridColour(tick));
            drawRule({m_area.left() - (tick.label.isEmpty() ? 3 : 5), y, m_area.left(), y},
                     frameColour);
            drawText({m_area.left() - 8, y}, 1, tick.label, smallStyle);
        }
        drawRule({m_area.bottomLeft(), m_area.bottomRight()}, frameColour);
        drawRule({m_area.topLeft(), m_area.bottomLeft()}, frameColour);
        if (m_isLowest)
            drawText({m_area.center().x(), m_area.bottom() + 36}, 0.5, m_x.title(), labelStyle,
                     m_figure.size.width() - 80);
        drawUpright(m_area.left() - 24 - labelRoom(), m_y.title());
    }

    void drawCurve(std::size_t index) {
        const FigureCurve& curve = m_figure.curves[index];
        if (curve.dotted) {
            m_painter.setPen(curvePen(index, 3.5));
            for (std::size_t i = 0; i < pointCount(curve); ++i)
                if (const QPointF place(m_x.map(xOf(curve, i)), m_y.map(curve.y[i]));
                    m_area.contains(place))
                    m_painter.drawPoint(place);
            return;
        }
        const bool isDense =
            !m_figure.equalAspect && static_cast<double>(pointCount(curve)) > m_area.width();
        const QPen pen = curvePen(index, isDense ? 1 : 1.6);
        for (const QPolygonF& line : curveLines(curve, m_x, m_y, m_area, m_dots)) {
            m_painter.setPen(line.size() == 1 ? curvePen(index, 4) : pen);
            if (line.size() == 1)
                m_painter.drawPoint(line.front());
            // The time to rasterise a jagged line grows with the square of its length.
            const bool inPieces =
                m_painter.device()->devType() == QInternal::Image && !curve.dashed;
            const qsizetype piece = inPieces ? 16 : line.size();
            for (qsizetype first = 0; first + 1 < line.size(); first += piece)
                m_painter.drawPolyline(line.constData() + first,
                                       static_cast<int>(std::min(piece + 1, line.size() - first)));
        }
    }

    void drawMarkers() {
        const QRgb overPicture = m_figure.dark ? 0x101010 : 0xffffff; // Light, once inked.
        const TextStyle style{12, m_colour ? overPicture : labelStyle.colour};
        std::vector<QRectF> labels;
        for (const FigureMarker& marker : m_figure.markers) {
            const QPointF centre(m_x.map(marker.x), m_y.map(marker.y));
            if (!std::isfinite(centre.x() + centre.y()) ||
                !m_area.adjusted(-1, -1, 1, 1).contains(centre))
                continue;
            const double radius = m_colour ? 7 : 4;
            m_painter.setPen(QPen(inked(style.colour), 1.2));
            m_painter.drawEllipse(centre, radius, radius);
            QRectF box(centre + QPointF(radius + 4, -12), QSizeF(style.widthOf(marker.label), 14));
            if (box.right() > m_area.right())
                box.moveRight(centre.x() - radius - 4);
            if (std::ranges::none_of(labels,
                                     [&](const QRectF& other) { return other.intersects(box); })) {
                drawText({box.left(), box.center().y()}, 0, marker.label, style);
                labels.push_back(box);
            }
        }
    }

    QPainter& m_painter;
    const Figure& m_figure;
    double m_dots;
    Scale m_x;
    Scale m_y;
    std::optional<Scale> m_colour;
    QRectF m_area;
    double m_top = 0;
    double m_bottom = 0;
    bool m_isLowest = true;
};

} // namespace

void drawFigure(QPainter& painter, const Figure& figure, double dotsPerUnit) {
    if (!figure.dark)
        painter.fillRect(QRect(QPoint(), figure.size), Qt::white);
    FigurePainter first(painter, figure, dotsPerUnit);
    const double room = figure.size.height() - 2 * pageMargin - 24;
    const double height = room / (2.6 + static_cast<double>(figure.below.size()));
    double top = room + pageMargin - height * static_cast<double>(figure.below.size());
    if (!figure.below.empty())
        first.stack(0, top, false);
    first.paint();
    for (const Figure& lower : figure.below) {
        Figure own = lower;
        std::tie(own.x, own.size, own.dark) = std::tie(figure.x, figure.size, figure.dark);
        FigurePainter next(painter, own, dotsPerUnit);
        next.stack(top, top + height, &lower == &figure.below.back());
        next.paint();
        top += height;
    }
}

} // namespace phasor
