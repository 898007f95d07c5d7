#pragma once

#include "app/report/figure/scale.h"

class QPainter;

namespace phasor {

/// Of frequencies that a filter rejects altogether.
inline constexpr QColor rejectedShade(224, 112, 26, 44);

void shadeRejected(QPainter& painter, const Figure& figure, const Scale& x, const QRectF& area);

/// The first guides have the first claim on room for a label.
void drawGuides(QPainter& painter, const Figure& figure, const Scale& x, const QRectF& area);

} // namespace phasor
