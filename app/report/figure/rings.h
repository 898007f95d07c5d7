#pragma once

#include "app/report/figure/lettering.h"

namespace phasor {

/// Rings the markers, whose places are on the page, and labels them clear of each other and, where
/// it can, of `lines`. The first markers have the first claim on room.
void drawRings(QPainter& painter, const Figure& figure, const QRectF& area,
               const std::vector<FigureMarker>& markers, const std::vector<QPolygonF>& lines);

} // namespace phasor
