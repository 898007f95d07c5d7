#include "app/formats/strokes/readers.h"

#include <algorithm>
#include <cmath>

namespace phasor {

void normalisePressure(Strokes& drawing) {
    double highest = 1;
    for (const Stroke& stroke : drawing.strokes)
        for (const double pressure : stroke.pressure)
            highest = std::max(highest, std::min(pressure, 1e30));
    const double fullScale = std::exp2(std::ceil(std::log2(highest + 1))) - 1;
    for (Stroke& stroke : drawing.strokes)
        for (double& pressure : stroke.pressure)
            pressure = std::clamp(pressure / fullScale, 0.0, 1.0);
}

void checkCoordinates(const Stroke& stroke) {
    constexpr double farthest = 1e30;
    for (const Point& point : stroke.points)
        if (!(std::abs(point.real()) < farthest && std::abs(point.imag()) < farthest))
            throw Error("a coordinate is not a number, or is beyond 1e30; rescale the drawing");
}

} // namespace phasor
