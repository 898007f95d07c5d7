#pragma once

#include "app/data/polyline.h"
#include "app/data/progress.h"

namespace phasor {

/// A cubic Bézier segment, or a straight line, from the end of the one before.
struct BezierSegment {
    Point control1;
    Point control2;
    Point end;
    bool straight = false;
};

/// Few segments that lead from the first of `points` to the last, within `tolerance` of the
/// polyline. They join smoothly except at the polyline's corners.
std::vector<BezierSegment> fitBeziers(std::span<const Point> points, double tolerance,
                                      const Progress& progress);

} // namespace phasor
