#include "app/measure/strokes/distortion.h"

#include "app/data/polyline.h"

#include <algorithm>
#include <bit>

namespace phasor {
namespace {

double largestDeviation(std::span<const Point> points, const Stroke& curve,
                        const Progress& progress) {
    const std::size_t count = curve.points.size();
    const auto distanceTo = [&](Point point, std::size_t segment) {
        const std::size_t next = segment + 1 < count ? segment + 1 : curve.closed ? 0 : segment;
        return distanceToSegment(point, curve.points[segment], curve.points[next]);
    };
    double largest = 0;
    std::size_t start = 0;
    const auto visit = [&](Point point) {
        // The search starts where the last one ended, and stops once this point cannot be the
        // furthest, which for most is at once.
        double nearest = Bounds::endless;
        const std::size_t first = start;
        for (std::size_t step = 0; step < count && nearest > largest; ++step) {
            const std::size_t segment = (first + step) % count;
            if (const double apart = distanceTo(point, segment); apart < nearest) {
                nearest = apart;
                start = segment;
            }
        }
        largest = std::max(largest, nearest);
    };
    // Every new record searches the whole curve. Going from coarse to fine sets few of them, where
    // going in order would set one at each point of a deviation that grows.
    for (std::size_t stride = std::bit_floor(points.size()); stride > 0; stride /= 2)
        for (std::size_t i = stride - 1; i < points.size(); i += 2 * stride) {
            progress.checkCancelled();
            visit(points[i]);
        }
    return largest;
}

} // namespace

Distortion measureDistortion(const Stroke& original, const Stroke& result,
                             const Progress& progress) {
    Distortion distortion;
    if (original.points.empty() || result.points.empty())
        return distortion;
    if (const double length = polylineLength(original.points, result.closed); length > 0)
        distortion.length = polylineLength(result.points, result.closed) / length - 1;
    distortion.deviation = largestDeviation(original.points, result, progress);
    if (!result.closed)
        distortion.ends = std::max(distance(original.points.front(), result.points.front()),
                                   distance(original.points.back(), result.points.back()));
    else if (enclosesSimply(original.points))
        distortion.area = enclosureOf(result.points).area / enclosureOf(original.points).area - 1;
    return distortion;
}

} // namespace phasor
