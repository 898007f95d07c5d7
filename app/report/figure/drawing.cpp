#include "app/report/figure/marks.h"

#include "app/data/error.h"
#include "app/report/colour_map.h"
#include "app/report/figure/guides.h"
#include "app/report/figure/photos.h"
#include "app/report/figure/rings.h"

#include <QPainter>
#include <map>
#include <span>

namespace phasor {
namespace {

constexpr QRgb frameColour = 0x4a525d;
constexpr double colourBarWidth = 14;
constexpr double yTickSpacing = 34;
/// Of a page with a picture beside its spectrum. On a narrower one, axes would leave two stamps.
constexpr double leastWidthForAxes = 560;

/// Told apart with the common kinds of colour blindness too.
QColor curveColour(const Figure& figure, std::size_t index) {
    constexpr QRgb palette[] = {0x1a6fc4, 0xe0701a, 0x159a78, 0xc2447f,
                                0x7a5cc6, 0xb39410, 0x4aaed9, 0x555d68};
    const QColor& own = figure.curves[index].colour;
    const auto before =
        std::ranges::count_if(std::span(figure.curves).first(index),
                              [](const FigureCurve& curve) { return !curve.colour.isValid(); });
    return own.isValid()
               ? own
               : QColor(palette[before % std::ssize(palette)]).lighter(figure.dark ? 135 : 100);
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
    const auto include = [&](double x, double y) {
        if (!vertical ||
            !(x < figure.x.minimum.value_or(-INFINITY) || x > figure.x.maximum.value_or(INFINITY)))
            extent.include(vertical ? y : x, axis);
    };
    for (const FigureCurve& curve : figure.curves)
        for (std::size_t i = 0; i < pointCount(curve); ++i)
            include(xOf(curve, i), curve.y[i]);
    // A tone between two bins is higher than the curve.
    for (const FigureMarker& marker : figure.markers)
        if (vertical)
            include(marker.x, marker.y);
    const double margin = vertical && !figure.markers.empty() ? 0.1 : 0.06;
    return {axis, extent, vertical || figure.equalAspect ? margin : 0};
}

/// A page of a given size goes into a layout that has margins of its own.
QRectF insideMargins(const Figure& figure) {
    const double margin = figure.page ? 4 : 16;
    return QRectF(QPointF(), figure.size).adjusted(margin, margin, -margin, -margin);
}

class FigurePainter {
public:
    FigurePainter(QPainter& painter, const Figure& figure, double dotsPerUnit)
        : m_painter(painter), m_figure(figure), m_text(painter, figure), m_dots(dotsPerUnit),
          m_page(insideMargins(figure)), m_x(dataScale(figure, false)),
          m_y(dataScale(figure, true)) {
        if (figure.picture) {
            Extent extent;
            if (!figure.picture->scale.minimum || !figure.picture->scale.maximum)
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
        const double top = m_top > 0 ? m_top : drawHeading();
        if (m_figure.layout == FigureLayout::Plot) {
            paintPlot(top);
            return;
        }
        QRectF room(QPointF(m_page.left(), top), m_page.bottomRight());
        if (m_figure.layout == FigureLayout::Beside && room.width() < leastWidthForAxes) {
            paintPair(room);
            return;
        }
        if (m_figure.layout == FigureLayout::Beside) {
            // The plot's labels and colour bar come on top of its share.
            const auto count = static_cast<double>(m_figure.photos.size());
            m_page.setLeft(room.left() +
                           std::max(room.width() - 170, room.width() / 2) * count / (count + 1) +
                           12);
            paintPlot(top);
            room.setCoords(room.left(), m_area.top(), m_page.left() - 12, m_area.bottom());
        }
        const QRectF last = drawPhotos(m_painter, m_figure, room, m_dots);
        if (m_figure.layout == FigureLayout::Inset)
            paintInset(last);
    }

private:
    void paintPlot(double top) {
        layOut(top);
        if (m_colour) {
            drawPicture();
            drawColourBar();
        }
        drawAxes();
        shadeRejected(m_painter, m_figure, m_x, m_area);
        for (std::size_t index = 0; index < m_figure.curves.size(); ++index)
            drawCurve(index);
        drawGuides(m_painter, m_figure, m_x, m_area);
        drawMarkers();
    }

    /// The photo and the bare plot, equally high.
    void paintPair(const QRectF& room) {
        constexpr double gap = 6;
        const QSizeF photo = m_figure.photos.front().extent;
        const double photoAspect = photo.width() / photo.height();
        const double plotAspect = m_x.span() / m_y.span();
        const double height =
            std::min(room.height(), (room.width() - gap) / (photoAspect + plotAspect));
        const QRectF left(room.center() -
                              QPointF(height * (photoAspect + plotAspect) + gap, height) / 2,
                          QSizeF(height * photoAspect, height));
        drawPhotos(m_painter, m_figure, left, m_dots);
        m_area = {left.right() + gap, left.top(), height * plotAspect, height};
        paintBare();
    }

    /// The bare plot in a corner of `photo`.
    void paintInset(const QRectF& photo) {
        const double side = 0.45 * std::min(photo.width(), photo.height());
        m_area = {QPointF(),
                  QSizeF(m_x.span(), m_y.span()).scaled(side, side, Qt::KeepAspectRatio)};
        m_area.moveTopRight(photo.topRight() + QPointF(-5, 5));
        paintBare();
        m_painter.setPen(QPen(Qt::white, 1.2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        m_painter.drawRect(m_area);
    }

    /// The plot's picture with a scale bar in place of its axes.
    void paintBare() {
        placeScales();
        drawPicture();
        drawMarkers();
        drawScaleBar(m_painter, m_figure, m_area, m_x.span(),
                     QString(m_figure.x.unit).replace("cycles/", "/"));
    }

    void drawUpright(double x, const QString& text) {
        // It may reach below the plot, but never up into the heading.
        const double room = (m_isLowest ? m_page.bottom() : m_bottom) - m_plotTop;
        const double half = std::min(m_text.widthOf(text, labelStyle), room) / 2;
        m_painter.save();
        m_painter.translate(x, std::max(m_area.center().y(), m_plotTop + half));
        m_painter.rotate(-90);
        m_text.draw({}, 0.5, text, labelStyle, room);
        m_painter.restore();
    }

    void drawRule(const QLineF& line, QRgb colour) {
        m_painter.setPen(QPen(m_text.inked(colour), 1, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(line);
    }

    QPen curvePen(std::size_t index, double width) const {
        return {curveColour(m_figure, index), width,
                m_figure.curves[index].dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap,
                Qt::RoundJoin};
    }

    /// Draws the titles and the legend, which covers no data there, and returns their bottom edge.
    double drawHeading() {
        const double room = m_page.width();
        double top = m_page.top();
        for (const auto& [text, style] :
             {std::pair(m_figure.title, titleStyle), std::pair(m_figure.subtitle, smallStyle)})
            if (!text.isEmpty()) {
                m_text.draw({m_page.left(), top + style.pixels / 2.0}, 0, text, style, room);
                top += style.pixels + 6;
            }
        std::vector<std::pair<QString, QPen>> entries;
        for (std::size_t index = 0; index < m_figure.curves.size(); ++index)
            if (const QString& name = m_figure.curves[index].name; !name.isEmpty())
                entries.emplace_back(name, curvePen(index, 2.5));
        if (m_figure.gain)
            entries.emplace_back(Text::tr("Rejected"),
                                 QPen(rejectedShade, 12, Qt::SolidLine, Qt::FlatCap));
        constexpr double rowHeight = 20;
        double used = 0;
        for (const auto& [name, pen] : entries) {
            const double width = std::min(room, 44 + m_text.widthOf(name, labelStyle));
            if (used + width > room) {
                if (top > m_figure.size.height() / 4.0)
                    break;
                top += rowHeight;
                used = 0;
            }
            const QPointF left(m_page.left() + used, top + rowHeight / 2);
            m_painter.setPen(pen);
            m_painter.drawLine(left + QPointF(1, 0), left + QPointF(19, 0));
            m_text.draw(left + QPointF(26, 0), 0, name, labelStyle, room - 26);
            used += width;
        }
        return top + (used > 0 ? rowHeight : 0) +
               (m_figure.layout == FigureLayout::Plot || m_figure.layout == FigureLayout::Beside
                    ? 5
                    : 0);
    }

    double widestLabel(const std::vector<Tick>& ticks) const {
        double widest = 0;
        for (const Tick& tick : ticks)
            widest = std::max(widest, m_text.widthOf(tick.label, smallStyle));
        return widest;
    }

    /// Stacked plots line up.
    double labelRoom() const {
        return m_bottom > 0 ? m_text.widthOf("−0.000", smallStyle)
                            : widestLabel(m_y.ticks(yTickSpacing));
    }

    void placeScales() {
        m_x.place(m_area.left(), m_area.right());
        m_y.place(m_area.bottom(), m_area.top());
        if (m_colour)
            m_colour->place(m_area.bottom(), m_area.top());
    }

    void layOut(double top) {
        m_plotTop = top;
        const double bottom =
            !m_isLowest ? m_bottom - 14 : m_page.bottom() - (m_x.title().isEmpty() ? 20 : 40);
        m_area = QRectF(0, top, 1, std::max(10.0, bottom - top));
        placeScales();
        const double left = m_page.left() + (m_y.title().isEmpty() ? 8 : 28) + labelRoom();
        const double right = m_colour ? 52 + widestLabel(m_colour->ticks(yTickSpacing)) : 12;
        m_area.setLeft(left);
        m_area.setWidth(std::max(10.0, m_page.right() - right - left));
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
    }

    void drawColourBar() {
        const FigurePicture& picture = *m_figure.picture;
        const QRectF bar(m_area.right() + 10, m_area.top(), colourBarWidth, m_area.height());
        QImage ramp(1, 256, QImage::Format_RGB32);
        for (int level = 0; level < 256; ++level)
            ramp.setPixel(0, 255 - level, colourMap(picture.colourMap).colours[level]);
        m_painter.drawImage(bar, ramp.scaled((bar.size() * m_dots).toSize()));
        const std::vector<Tick> ticks = m_colour->ticks(yTickSpacing);
        for (const Tick& tick : ticks) {
            const double y = m_colour->map(tick.value);
            drawRule({bar.right(), y, bar.right() + (tick.label.isEmpty() ? 2 : 4), y},
                     frameColour);
            m_text.draw({bar.right() + 7, y}, 0, tick.label, smallStyle);
        }
        drawUpright(bar.right() + 19 + widestLabel(ticks), m_colour->title());
    }

    void drawAxes() {
        const auto gridColour = [](const Tick& tick) -> QRgb {
            return tick.label.isEmpty() ? 0xf3f4f6 : 0xe4e7eb;
        };
        for (const Tick& tick :
             m_x.ticks(std::max(m_figure.page ? 40.0 : 60.0, 18 + widestLabel(m_x.ticks(52))))) {
            const double x = m_x.map(tick.value);
            if (!m_colour)
                drawRule({x, m_area.top(), x, m_area.bottom()}, gridColour(tick));
            drawRule({x, m_area.bottom(), x, m_area.bottom() + (tick.label.isEmpty() ? 3 : 5)},
                     frameColour);
            if (m_isLowest)
                m_text.draw({x, m_area.bottom() + 15}, 0.5, tick.label, smallStyle);
        }
        const std::vector<Tick> yTicks = m_y.ticks(yTickSpacing);
        for (const Tick& tick : yTicks) {
            const double y = m_y.map(tick.value);
            if (!m_colour)
                drawRule({m_area.left(), y, m_area.right(), y}, gridColour(tick));
            drawRule({m_area.left() - (tick.label.isEmpty() ? 3 : 5), y, m_area.left(), y},
                     frameColour);
            m_text.draw({m_area.left() - 8, y}, 1, tick.label, smallStyle);
        }
        drawRule({m_area.bottomLeft(), m_area.bottomRight()}, frameColour);
        drawRule({m_area.topLeft(), m_area.bottomLeft()}, frameColour);
        if (m_isLowest)
            m_text.draw({m_area.center().x(), m_area.bottom() + 33}, 0.5, m_x.title(), labelStyle,
                        m_page.width() - 30);
        drawUpright(m_area.left() - 21 - labelRoom(), m_y.title());
    }

    void drawBars(std::size_t index) {
        const FigureCurve& curve = m_figure.curves[index];
        const double width =
            std::clamp(0.6 * std::abs(m_x.map(2 * curve.xStep) - m_x.map(curve.xStep)), 0.5, 12.0);
        // Of the bars that share a column of dots, the tallest.
        std::map<long, QRectF> bars;
        for (std::size_t i = 0; i < pointCount(curve); ++i) {
            const QPointF top(m_x.map(xOf(curve, i)), m_y.map(curve.y[i]));
            if (!(top.x() >= m_area.left() && top.x() <= m_area.right() &&
                  top.y() < m_area.bottom()))
                continue;
            bars[std::lround(top.x() * m_dots)] |=
                m_area &
                QRectF(top - QPointF(width / 2, 0), QPointF(top.x() + width / 2, m_area.bottom()));
        }
        for (const auto& [column, bar] : bars)
            m_painter.fillRect(bar, curveColour(m_figure, index));
    }

    void drawCurve(std::size_t index) {
        const FigureCurve& curve = m_figure.curves[index];
        if (curve.barred) {
            drawBars(index);
            return;
        }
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
            if (!m_figure.markers.empty())
                m_lines.push_back(line);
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
        std::vector<FigureMarker> placed = m_figure.markers;
        for (FigureMarker& marker : placed)
            marker = {m_x.map(marker.x), m_y.map(marker.y), marker.label};
        drawRings(m_painter, m_figure, m_area, placed, m_lines);
    }

    QPainter& m_painter;
    const Figure& m_figure;
    Lettering m_text;
    double m_dots;
    QRectF m_page;
    Scale m_x;
    Scale m_y;
    std::optional<Scale> m_colour;
    QRectF m_area;
    std::vector<QPolygonF> m_lines; ///< of the curves, which labels avoid
    double m_top = 0;
    double m_bottom = 0;
    double m_plotTop = 0;
    bool m_isLowest = true;
};

} // namespace

void drawFigure(QPainter& painter, const Figure& figure, double dotsPerUnit) {
    if (figure.hasGround)
        painter.fillRect(QRect(QPoint(), figure.size), Lettering(painter, figure).ground());
    FigurePainter first(painter, figure, dotsPerUnit);
    const double room = insideMargins(figure).height() - 24;
    const double height = room / (2.6 + static_cast<double>(figure.below.size()));
    double top =
        room + insideMargins(figure).top() - height * static_cast<double>(figure.below.size());
    if (!figure.below.empty())
        first.stack(0, top, false);
    first.paint();
    for (const Figure& lower : figure.below) {
        Figure own = lower;
        std::tie(own.x, own.size, own.dark, own.font, own.page) =
            std::tie(figure.x, figure.size, figure.dark, figure.font, figure.page);
        FigurePainter next(painter, own, dotsPerUnit);
        next.stack(top, top + height, &lower == &figure.below.back());
        next.paint();
        top += height;
    }
}

} // namespace phasor
