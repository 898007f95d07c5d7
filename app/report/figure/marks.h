#pragma once

#include "app/report/figure/scale.h"

#include <QPolygonF>

class QPainter;

namespace phasor {

inline std::size_t pointCount(const FigureCurve& curve) {
    return curve.x.empty() ? curve.y.size() : std::min(curve.x.size(), curve.y.size());
}

inline double xOf(const FigureCurve& curve, std::size_t index) {
    return curve.x.empty() ? curve.xStart + static_cast<double>(index) * curve.xStep
                           : curve.x[index];
}

/// The curve on the page, cut to `area` (Qt's SVG generator cannot clip). Of the points that fall
/// in one column of dots, only the first, lowest, highest and last remain.
std::vector<QPolygonF> curveLines(const FigureCurve& curve, const Scale& x, const Scale& y,
                                  const QRectF& area, double dotsPerUnit);

/// The part of the picture within `area`, as `dots` pixels.
QImage pictureDots(const FigurePicture& picture, const Scale& x, const Scale& y, Scale colour,
                   const QRectF& area, const QSize& dots);

/// Paints the figure over (0, 0) to its size. Curves and pictures are reduced to `dotsPerUnit`.
void drawFigure(QPainter& painter, const Figure& figure, double dotsPerUnit);

} // namespace phasor
