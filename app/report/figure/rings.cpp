#include "app/report/figure/rings.h"

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

/// By each segment's bounds, which errs on the side of room.
bool crosses(const std::vector<QPolygonF>& lines, const QRectF& box) {
    for (const QPolygonF& line : lines)
        for (qsizetype i = 1; i < line.size(); ++i)
            if (QRectF(line[i - 1], line[i]).normalized().adjusted(-1, -1, 1, 1).intersects(box))
                return true;
    return false;
}

/// Beside a ring, or else above or below it.
std::vector<QRectF> placesRound(const QRectF& ring, QSizeF size) {
    std::vector<QRectF> places;
    for (const QPointF way : {QPointF(1, -0.3), QPointF(-1, -0.3), QPointF(0, -1), QPointF(1, -1),
                              QPointF(-1, -1), QPointF(0, 1), QPointF(1, 1)})
        places.emplace_back(QPointF(), size)
            .moveCenter(ring.center() + QPointF(way.x() * ((size.width() + ring.width()) / 2 + 3),
                                                way.y() * (ring.height() / 2 + 8)));
    return places;
}

} // namespace

void drawRings(QPainter& painter, const Figure& figure, const QRectF& area,
               const std::vector<FigureMarker>& markers, const std::vector<QPolygonF>& lines) {
    const Lettering lettering(painter, figure);
    const TextStyle style{12, figure.picture ? lettering.white() : labelStyle.colour};
    const double radius = figure.picture ? 5.5 : 3.5;
    std::vector<QRectF> taken;
    QStringList labels;
    const auto isFree = [&](const QRectF& box) {
        return std::ranges::none_of(taken,
                                    [&](const QRectF& other) { return other.intersects(box); });
    };
    painter.setPen(QPen(lettering.inked(style.colour), 1.1));
    for (const FigureMarker& marker : markers) {
        const QRectF ring(marker.x - radius, marker.y - radius, 2 * radius, 2 * radius);
        if (!std::isfinite(marker.x + marker.y) ||
            !area.adjusted(-1, -1, 1, 1).contains(marker.x, marker.y) || !isFree(ring))
            continue;
        painter.drawEllipse(ring);
        taken.push_back(ring);
        labels << marker.label;
    }
    for (qsizetype index = 0; index < labels.size(); ++index) {
        std::vector<QRectF> places =
            placesRound(taken[index], {lettering.widthOf(labels[index], style), 12});
        std::erase_if(places, [&](const QRectF& box) {
            return !area.adjusted(0, -4, 0, 0).contains(box) || !isFree(box);
        });
        auto place =
            std::ranges::find_if(places, [&](const QRectF& box) { return !crosses(lines, box); });
        // Only the strongest peak is worth hiding a piece of curve for.
        if (place == places.end() && index == 0 && !places.empty())
            painter.fillRect(*(place = places.begin()), lettering.ground());
        if (place == places.end())
            continue;
        lettering.draw(place->center(), 0.5, labels[index], style);
        taken.push_back(*place);
    }
}

} // namespace phasor
