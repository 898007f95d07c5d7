#include "app/data/strokes.h"

#include "app/data/polyline.h"

#include <algorithm>

namespace phasor {

bool looksClosed(std::span<const Point> points) {
    const std::vector<Point> distinct = withoutRepeats(points);
    if (distinct.size() < 4)
        return false;
    std::vector<double> steps;
    for (std::size_t i = 1; i < distinct.size(); ++i)
        steps.push_back(distance(distinct[i], distinct[i - 1]));
    std::ranges::sort(steps);
    const double gap = distance(distinct.back(), distinct.front());
    const double length = polylineLength(distinct, false);
    const double size = Bounds::of(distinct).diagonal();

    // An outline that repeats its start, or one whose last step is like the others.
    if (gap <= 0.002 * size || gap <= std::min(1.5 * steps[steps.size() / 2], 0.1 * size))
        return true;
    // A pen that came back near its start, having gone round something and not there and back.
    const double area = std::abs(enclosureOf(distinct).area);
    if (gap <= std::min(0.05 * length, 0.15 * size))
        return gap <= 0.04 * size || gap * gap <= 0.1 * area;
    // A polygon given by its corners, where the gap is one more side.
    constexpr std::size_t mostCorners = 40;
    const double longSide = distinct.size() <= 8 ? steps.back() : steps[steps.size() * 3 / 4];
    return distinct.size() <= mostCorners && gap <= 1.25 * longSide && gap <= 0.7 * length &&
           enclosesSimply(distinct);
}

Strokes withoutAddedPoints(const Strokes& drawing) {
    Strokes own = drawing;
    for (Stroke& stroke : own.strokes) {
        const auto thin = [&](auto& values) {
            std::size_t kept = 0;
            auto next = stroke.added.begin();
            for (std::size_t i = 0; i < values.size(); ++i)
                if (next != stroke.added.end() && *next == i)
                    ++next;
                else
                    values[kept++] = values[i];
            values.resize(kept);
        };
        thin(stroke.points);
        thin(stroke.pressure);
        thin(stroke.time);
        stroke.added.clear();
    }
    return own;
}

} // namespace phasor
