#include "app/data/polyline.h"

#include <algorithm>

namespace phasor {

Bounds Bounds::of(std::span<const Point> points) {
    double left = endless;
    double top = endless;
    double right = -endless;
    double bottom = -endless;
    for (const Point& point : points) {
        left = std::min(left, point.real());
        top = std::min(top, point.imag());
        right = std::max(right, point.real());
        bottom = std::max(bottom, point.imag());
    }
    return {{left, top}, {right, bottom}};
}

Bounds Bounds::of(const Strokes& strokes) {
    Bounds bounds;
    for (const Stroke& stroke : strokes.strokes)
        bounds.add(of(stroke.points));
    return bounds;
}

void Bounds::add(Point point) {
    low = {std::min(low.real(), point.real()), std::min(low.imag(), point.imag())};
    high = {std::max(high.real(), point.real()), std::max(high.imag(), point.imag())};
}

void Bounds::add(const Bounds& other, Point offset) {
    if (other.isEmpty())
        return;
    add(other.low + offset);
    add(other.high + offset);
}

double distanceToSegment(Point point, Point from, Point to) {
    const double squared = dot(to - from, to - from);
    const double share = squared > 0 ? dot(point - from, to - from) / squared : 0;
    return distance(point, mix(from, to, std::clamp(share, 0.0, 1.0)));
}

std::vector<Point> withoutRepeats(std::span<const Point> points) {
    std::vector<Point> distinct;
    std::unique_copy(points.begin(), points.end(), std::back_inserter(distinct));
    return distinct;
}

double polylineLength(std::span<const Point> points, bool closed) {
    double length = closed && !points.empty() ? distance(points.back(), points.front()) : 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        length += distance(points[i], points[i - 1]);
    return length;
}

Enclosure enclosureOf(std::span<const Point> points) {
    if (points.empty())
        return {};
    double twiceArea = 0;
    Point moment;
    for (std::size_t i = 2; i < points.size(); ++i) {
        const Point a = points[i - 1] - points[0];
        const Point b = points[i] - points[0];
        twiceArea += cross(a, b);
        moment += (a + b) * cross(a, b);
    }
    return {twiceArea / 2, points[0] + (twiceArea != 0 ? moment / (3 * twiceArea) : Point())};
}

// The winding number w is 0 or 1 everywhere (or 0 or -1) exactly when the integrals of w and of
// its square agree. Both are taken along scan lines.
bool enclosesSimply(std::span<const Point> points) {
    constexpr int lines = 48;
    constexpr double overlookedShare = 0.04;
    const Bounds bounds = Bounds::of(points);
    const double spacing = bounds.extent().imag() / lines;
    if (!(spacing > 0))
        return false;

    struct Crossing {
        int line;
        double x;
        int turn;
    };
    std::vector<Crossing> crossings;
    const auto level = [&](Point point) { return (point - bounds.low).imag() / spacing - 0.5; };
    Point from = points.back();
    for (const Point to : points) {
        const double start = level(from);
        const double end = level(to);
        for (auto line = static_cast<int>(std::ceil(std::min(start, end)));
             line < std::max(start, end); ++line)
            crossings.push_back(
                {line, mix(from, to, (line - start) / (end - start)).real(), end > start ? 1 : -1});
        from = to;
    }
    std::ranges::sort(crossings, [](const Crossing& a, const Crossing& b) {
        return a.line != b.line ? a.line < b.line : a.x < b.x;
    });

    double sum = 0;
    double squares = 0;
    int winding = 0;
    for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
        winding += crossings[i].turn;
        const double width = crossings[i + 1].x - crossings[i].x;
        sum += winding * width;
        squares += winding * width * winding;
    }
    const bool hasWidth = std::abs(sum) > 1e-9 * lines * bounds.diagonal();
    return hasWidth && squares <= (1 + 2 * overlookedShare) * std::abs(sum);
}

} // namespace phasor
