#include "app/formats/strokes/ink.h"

#include <QPainter>

#include <algorithm>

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

} // namespace phasor
