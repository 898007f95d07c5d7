#pragma once

#include "app/io/figure.h"

class QPainter;

namespace phasor {

/// Paints the figure over (0, 0) to its size. Curves and pictures are reduced to `dotsPerUnit`.
void drawFigure(QPainter& painter, const Figure& figure, double dotsPerUnit);

} // namespace phasor
