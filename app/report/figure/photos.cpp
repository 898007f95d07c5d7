#include "app/report/figure/photos.h"

#include "app/data/numbers.h"

#include <cmath>

namespace phasor {

QRectF drawPhotos(QPainter& painter, const Figure& figure, QRectF room, double dotsPerUnit) {
    constexpr double gap = 8;
    constexpr double captionHeight = 20;
    const auto count = static_cast<double>(figure.photos.size());
    const bool hasCaptions = !figure.photos.front().caption.isEmpty();
    room.adjust(0, 0, 0, hasCaptions ? -captionHeight : 0);
    const QSizeF cell = figure.photos.front().extent.scaled(
        std::max((room.width() - gap * (count - 1)) / count, 1.0), std::max(room.height(), 1.0),
        Qt::KeepAspectRatio);
    QPointF corner(room.center().x() - (count * (cell.width() + gap) - gap) / 2,
                   room.center().y() - cell.height() / 2);
    QRectF area;
    for (const FigurePhoto& photo : figure.photos) {
        area = {corner, photo.extent.scaled(cell, Qt::KeepAspectRatio)};
        const QSize dots = (area.size() * dotsPerUnit).toSize().expandedTo({1, 1});
        // Enlarged pixels stay sharp, as they are in the window.
        painter.drawImage(area, photo.image.scaled(dots, Qt::IgnoreAspectRatio,
                                                   dots.width() < 2 * photo.image.width()
                                                       ? Qt::SmoothTransformation
                                                       : Qt::FastTransformation));
        drawScaleBar(painter, figure, area, photo.extent.width(), photo.unit);
        Lettering(painter, figure)
            .draw({area.center().x(), corner.y() + cell.height() + 0.65 * captionHeight}, 0.5,
                  photo.caption, labelStyle, cell.width());
        corner.rx() += cell.width() + gap;
    }
    return area;
}

void drawScaleBar(QPainter& painter, const Figure& figure, const QRectF& area, double extent,
                  const QString& unit) {
    const Lettering lettering(painter, figure);
    const double decade = std::pow(10.0, std::floor(std::log10(extent / 3.5)));
    const double digit = extent / 3.5 / decade;
    const double length = decade * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1);
    const QString text = withUnit(length, unit);
    const TextStyle style{12, lettering.white()};
    const double width = area.width() * length / extent;
    const QRectF plate(area.left() + 5, area.bottom() - 32,
                       std::max(width, lettering.widthOf(text, style)) + 10, 27);
    if (!figure.scaleBars || !area.contains(plate))
        return;
    painter.fillRect(plate, QColor(0, 0, 0, 150));
    painter.fillRect(QRectF(plate.center().x() - width / 2, plate.bottom() - 7, width, 3),
                     Qt::white);
    lettering.draw({plate.center().x(), plate.top() + 10}, 0.5, text, style);
}

} // namespace phasor
