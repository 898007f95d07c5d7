#include "app/data/strokes.h"

#include <algorithm>

namespace phasor {

bool looksClosed(std::span<const Point> points) {
    if (points.size() < 4)
        return false;
    double length = 0;
    double longestStep = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double step = std::abs(points[i] - points[i - 1]);
        length += step;
        longestStep = std::max(longestStep, step);
    }
    const double gap = std::abs(points.back() - points.front());
    return length > 0 && gap <= std::max(0.04 * length, std::min(1.5 * longestStep, 0.34 * length));
}

} // namespace phasor
