#include "app/formats/strokes/bezier_fit.h"

#include <algorithm>

namespace phasor {
namespace {

struct Cubic {
    Point p0, p1, p2, p3;

    Point at(double t) const {
        const double s = 1 - t;
        return s * s * (s * p0 + 3 * t * p1) + t * t * (3 * s * p2 + t * p3);
    }
    Point slope(double t) const {
        return 3.0 * mix(mix(p1 - p0, p2 - p1, t), mix(p2 - p1, p3 - p2, t), t);
    }
};

Point unitVector(Point vector) {
    const double length = std::abs(vector);
    return length > 0 ? vector / length : Point();
}

/// Handles along the unit vectors `leaving` and `arriving`, which both point into the curve.
Cubic fitHandles(std::span<const Point> points, std::span<const double> times, Point leaving,
                 Point arriving, double length) {
    const Cubic bare{points.front(), points.front(), points.back(), points.back()};
    double aa = 0, ab = 0, bb = 0, ar = 0, br = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double t = times[i];
        const Point a = leaving * (3 * t * (1 - t) * (1 - t));
        const Point b = arriving * (3 * t * t * (1 - t));
        const Point rest = points[i] - bare.at(t);
        aa += dot(a, a);
        ab += dot(a, b);
        bb += dot(b, b);
        ar += dot(a, rest);
        br += dot(b, rest);
    }
    double first = (ar * bb - br * ab) / (aa * bb - ab * ab);
    double second = (br * aa - ar * ab) / (aa * bb - ab * ab);
    if (!(first > 0 && second > 0 && first < length && second < length))
        first = second = length / 3;
    return {bare.p0, bare.p0 + first * leaving, bare.p3 + second * arriving, bare.p3};
}

struct WorstMiss {
    double distance = 0;
    std::size_t index = 0;
};

/// Looks between the points too, where a curve through all of them could still bulge.
WorstMiss worstMiss(const Cubic& cubic, std::span<const Point> points,
                    std::span<const double> times) {
    WorstMiss worst;
    for (std::size_t i = 1; i < points.size(); ++i) {
        double miss = distance(cubic.at(times[i]), points[i]);
        for (const double share : {0.25, 0.5, 0.75})
            miss =
                std::max(miss, distanceToSegment(cubic.at(std::lerp(times[i - 1], times[i], share)),
                                                 points[i - 1], points[i]));
        if (miss > worst.distance)
            worst = {miss, i};
    }
    return worst;
}

bool isStraight(std::span<const Point> points, double tolerance) {
    return std::ranges::all_of(points, [&](Point point) {
        return distanceToSegment(point, points.front(), points.back()) <= tolerance;
    });
}

/// The direction at the middle one of three points, of the parabola through them.
Point tangentAt(Point before, Point point, Point after) {
    return unitVector(unitVector(point - before) * distance(point, after) +
                      unitVector(after - point) * distance(point, before));
}

void fitRun(std::span<const Point> points, Point leaving, Point arriving, double tolerance,
            std::vector<BezierSegment>& segments, const Progress& progress) {
    progress.checkCancelled();
    if (points.size() == 2 || isStraight(points, tolerance / 4)) {
        segments.push_back({.end = points.back(), .straight = true});
        return;
    }
    std::vector<double> times(points.size());
    for (std::size_t i = 1; i < points.size(); ++i)
        times[i] = times[i - 1] + distance(points[i], points[i - 1]);
    const double length = times.back();
    for (double& time : times)
        time /= length;

    WorstMiss worst;
    for (int round = 0; round < 16 && worst.distance < 30 * tolerance; ++round) {
        const Cubic cubic = fitHandles(points, times, leaving, arriving, length);
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const Point slope = cubic.slope(times[i]);
            const double step = dot(points[i] - cubic.at(times[i]), slope) / dot(slope, slope);
            times[i] = std::clamp(times[i] + (std::isfinite(step) ? step : 0), times[i - 1], 1.0);
        }
        worst = worstMiss(cubic, points, times);
        if (worst.distance <= tolerance) {
            segments.push_back({cubic.p1, cubic.p2, cubic.p3});
            return;
        }
    }
    // Splitting well inside the run bounds the depth of the recursion.
    const std::size_t margin = std::max<std::size_t>(points.size() / 5, 1);
    const std::size_t split = std::clamp(worst.index, margin, points.size() - 1 - margin);
    const Point tangent = tangentAt(points[split - 1], points[split], points[split + 1]);
    fitRun(points.first(split + 1), leaving, -tangent, tolerance, segments, progress);
    fitRun(points.subspan(split), tangent, arriving, tolerance, segments, progress);
}

/// A sharp turn, or one between sides so long that a curve through it would stray from them.
bool isPolylineCorner(Point before, Point point, Point after, double tolerance) {
    const double turn = std::abs(std::arg((after - point) * std::conj(point - before)));
    const double longer = std::max(distance(point, before), distance(point, after));
    return turn > 0.8 || turn * longer > 16 * tolerance;
}

/// The direction in which a run leaves `end`, allowing for its bend.
Point endTangent(Point end, Point next, Point afterNext) {
    const Point chord = unitVector(next - end);
    return unitVector(chord * chord * std::conj(tangentAt(end, next, afterNext)));
}

} // namespace

std::vector<BezierSegment> fitBeziers(std::span<const Point> points, double tolerance,
                                      const Progress& progress) {
    const std::vector<Point> all = withoutRepeats(points);
    std::vector<BezierSegment> segments;
    std::size_t first = 0;
    for (std::size_t last = 1; last < all.size(); ++last) {
        if (last + 1 < all.size() &&
            !isPolylineCorner(all[last - 1], all[last], all[last + 1], tolerance))
            continue;
        const auto run = std::span(all).subspan(first, last + 1 - first);
        if (run.size() == 2)
            segments.push_back({.end = run.back(), .straight = true});
        else
            fitRun(run, endTangent(run[0], run[1], run[2]),
                   endTangent(all[last], all[last - 1], all[last - 2]), tolerance, segments,
                   progress);
        first = last;
    }
    return segments;
}

} // namespace phasor
