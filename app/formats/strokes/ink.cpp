#include "app/formats/strokes/ink.h"
#include "app/data/units.h"

#include <QPainter>

#include <QPainterPath>
#include <algorithm>
#include <numeric>

namespace phasor {

DrawingSheet::DrawingSheet(const Strokes& strokes) {
    std::map<int, Bounds> drawings;
    for (const Stroke& stroke : strokes.strokes)
        drawings[stroke.drawing].add(Bounds::of(stroke.points));
    Bounds largest;
    largest.add(Point());
    for (const auto& [drawing, bounds] : drawings)
        largest.add(bounds.extent());
    const Point pitch = largest.extent() + Point(0.1, 0.1) * largest.diagonal();
    const auto count = static_cast<double>(drawings.size());
    const double shape = pitch.real() > 0 ? pitch.imag() / pitch.real() : 1;
    const double columns = std::clamp(std::round(std::sqrt(count * shape)), 1.0, count + 1);
    double index = 0;
    for (const auto& [drawing, bounds] : drawings) {
        const Point centre =
            drawings.begin()->second.centre() + Point(std::fmod(index, columns) * pitch.real(),
                                                      std::floor(index / columns) * pitch.imag());
        m_cells[drawing] = {centre - bounds.centre(), centre};
        ++index;
    }
}

Point DrawingSheet::offsetOf(int drawing) const {
    const auto found = m_cells.find(drawing);
    return found == m_cells.end() ? Point() : found->second.offset;
}

int DrawingSheet::drawingAt(Point place) const {
    const auto nearest = std::ranges::min_element(m_cells, [&](const auto& a, const auto& b) {
        return distance(a.second.centre, place) < distance(b.second.centre, place);
    });
    return nearest == m_cells.end() ? 0 : nearest->first;
}

Bounds DrawingSheet::boundsOf(const Strokes& strokes) const {
    Bounds bounds;
    for (const Stroke& stroke : strokes.strokes)
        bounds.add(Bounds::of(stroke.points), offsetOf(stroke.drawing));
    return bounds;
}

void paintStroke(QPainter& painter, const Stroke& stroke, const InkPlacement& place,
                 const QColor& colour, double width) {
    // Qt takes far longer over one long, wide line than over the same line in pieces.
    constexpr qsizetype pieceLength = 128;
    constexpr double leastStep = 0.4;
    const std::size_t count = stroke.points.size();
    if (count == 0)
        return;
    const auto widthAt = [&](std::size_t i) {
        return stroke.pressure.size() == count ? width * inkWidth(stroke.pressure[i]) : width;
    };
    QPolygonF piece;
    double pieceWidth = widthAt(0);
    const auto flush = [&] {
        painter.setPen(QPen(colour, pieceWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        if (piece.size() > 1)
            painter.drawPolyline(piece);
        else
            painter.drawPoint(piece.front());
        piece = {piece.back()};
    };

    Point last = place(stroke.points[0]);
    piece.append({last.real(), last.imag()});
    bool drewAny = false;
    const std::size_t end = stroke.closed ? count + 1 : count;
    for (std::size_t i = 1; i < end; ++i) {
        const Point point = place(stroke.points[i % count]);
        if (distance(point, last) < (i + 1 < end ? leastStep : 1e-3))
            continue;
        last = point;
        drewAny = true;
        piece.append({point.real(), point.imag()});
        if (piece.size() >= pieceLength || std::abs(widthAt(i % count) - pieceWidth) > 0.1) {
            flush();
            pieceWidth = widthAt(i % count);
        }
    }
    if (!drewAny)
        pieceWidth *= 1.6;
    if (!drewAny || piece.size() > 1)
        flush();
}

std::span<const Stroke> shapeFrom(std::span<const Stroke> strokes, std::size_t first) {
    const auto shapeOf = [&](std::size_t i) {
        return strokes[i].look.has_value() ? strokes[i].look.value().shape : -1;
    };
    std::size_t last = first + 1;
    while (last < strokes.size() && shapeOf(first) >= 0 && shapeOf(last) == shapeOf(first))
        ++last;
    return strokes.subspan(first, last - first);
}

void paintShape(QPainter& painter, std::span<const Stroke> shape, const InkPlacement& place,
                const QColor& colour, double width) {
    const std::optional<StrokeLook>& look = shape.front().look;
    if (!look)
        return paintStroke(painter, shape.front(), place, colour, width);
    const double own = look->width * place.scale;
    if (look->shape < 0)
        return paintStroke(painter, shape.front(), place, QColor::fromRgba(look->line),
                           std::max(own, 0.6));
    QPainterPath path;
    path.setFillRule(look->evenOdd ? Qt::OddEvenFill : Qt::WindingFill);
    for (const Stroke& stroke : shape) {
        QPolygonF line;
        for (const Point point : stroke.points)
            if (const QPointF next(place(point).real(), place(point).imag());
                line.size() < 2 || (next - line[line.size() - 2]).manhattanLength() > 0.1)
                line << next;
            else
                line.back() = next;
        path.addPolygon(line);
        if (stroke.closed)
            path.closeSubpath();
    }
    painter.fillPath(path, QColor::fromRgba(look->fill));
    if (qAlpha(look->line) == 0 || own <= 0)
        return;
    QPen pen(QColor::fromRgba(look->line), own, Qt::SolidLine,
             look->round ? Qt::RoundCap : Qt::FlatCap,
             look->round ? Qt::RoundJoin : Qt::SvgMiterJoin);
    pen.setMiterLimit(4);
    // Dashes finer than a pixel would take for ever, and show as a plain line.
    if (std::accumulate(look->dashes.begin(), look->dashes.end(), 0.0) * place.scale > 1.5) {
        QList<double> pattern;
        for (std::size_t i = 0; i < 2 * look->dashes.size(); ++i)
            pattern << look->dashes[i % look->dashes.size()] / look->width;
        pen.setDashPattern(pattern);
    }
    painter.strokePath(path, pen);
}

void paintCaptions(QPainter& painter, std::span<const Caption> captions,
                   const InkPlacement& place) {
    constexpr int size = 100;
    for (const Caption& caption : captions) {
        QFont font = painter.font();
        font.setPixelSize(size);
        font.setHintingPreference(QFont::PreferNoHinting);
        const QString text = caption.text.simplified();
        painter.save();
        painter.setTransform(QTransform::fromScale(1.0 / size, 1.0 / size) * caption.place *
                                 QTransform(place.scale, 0, 0, place.scale, place.offset.real(),
                                            place.offset.imag()),
                             true);
        painter.setFont(font);
        painter.setPen(QColor::fromRgba(caption.colour));
        painter.drawText(QPointF(-caption.anchor * QFontMetricsF(font).horizontalAdvance(text), 0),
                         text);
        painter.restore();
    }
}

InkPage::InkPage(const Strokes& drawing) : sheet(drawing) {
    const Bounds bounds = sheet.boundsOf(drawing);
    const double extent = std::max(bounds.extent().real(), bounds.extent().imag());
    const double size = extent > 0 ? extent : 100;
    double margin = 0.04 * size;
    for (const Stroke& stroke : drawing.strokes)
        margin =
            std::max(margin, stroke.look && qAlpha(stroke.look->line) > 0 ? stroke.look->width : 0);
    const Point sides = bounds.extent() + 2.0 * Point(margin, margin);
    const Point corner = bounds.centre() - sides / 2.0;
    box = drawing.page && !drawing.page->isEmpty()
              ? *drawing.page
              : QRectF(corner.real(), corner.imag(), sides.real(), sides.imag());
    inkWidth = size / 300;
    const double inches = drawing.unit == "pt" ? 1.0 / 72 : sizeIn("m", drawing.unit) / 0.0254;
    const bool hasOwnScale = std::ranges::any_of(
        drawing.strokes, [](const Stroke& stroke) { return stroke.look.has_value(); });
    pixelsPerUnit = inches > 0    ? 96 * inches * drawing.unitSize
                    : hasOwnScale ? 1
                                  : 800 / std::max(box.width(), box.height());
}

void InkPage::paint(QPainter& painter, const Strokes& drawing, double scale,
                    const Progress& progress) const {
    const Point corner(box.x(), box.y());
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t first = 0; first < drawing.strokes.size();) {
        progress.report(static_cast<double>(first) / static_cast<double>(drawing.strokes.size()));
        const auto shape = shapeFrom(drawing.strokes, first);
        paintShape(painter, shape,
                   {scale, (sheet.offsetOf(shape.front().drawing) - corner) * scale}, Qt::black,
                   0.81 * inkWidth * scale);
        first += shape.size();
    }
    paintCaptions(painter, drawing.captions, {scale, -corner * scale});
}

} // namespace phasor
