#pragma once

#include "app/report/figure/lettering.h"

namespace phasor {

/// Draws the figure's photos in a row, as large as `room` allows, and returns where the last lies.
QRectF drawPhotos(QPainter& painter, const Figure& figure, QRectF room, double dotsPerUnit);

/// A bar of a round length in the lower left corner of `area`, whose width stands for `extent`.
void drawScaleBar(QPainter& painter, const Figure& figure, const QRectF& area, double extent,
                  const QString& unit);

} // namespace phasor
