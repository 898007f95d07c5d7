#include "app/analysis/stroke/jitter.h"

#include "app/data/polyline.h"

#include <algorithm>

namespace phasor {
namespace {

constexpr double normalMedian = 0.6745;   // of |x|, for a unit normal variable
constexpr double rayleighMedian = 1.1774; // of |x + iy|, for two of them

/// The fewer the points, the likelier that each is meant.
double mostJitter(std::span<const Point> points) {
    return 0.0004 * static_cast<double>(points.size()) * Bounds::of(points).diagonal();
}

/// Rounding to whole pixels leaves stairs, whose long flat treads the median overlooks.
double roundingJitter(std::span<const Point> points) {
    const auto isWhole = [&](Point point) {
        const Point step = point - points.front();
        return distance(step, {std::round(step.real()), std::round(step.imag())}) < 1e-6;
    };
    return std::all_of(points.begin(), points.end(), isWhole) ? 0.5 : 0;
}

} // namespace

double medianOf(std::vector<double> values) {
    if (values.empty())
        return 0;
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

double penJitter(std::span<const Point> points) {
    std::vector<double> misses;
    for (std::size_t i = 2; i + 2 < points.size(); ++i)
        misses.push_back(distance(points[i - 2] + 6.0 * points[i] + points[i + 2],
                                  4.0 * (points[i - 1] + points[i + 1])));
    const double measured = medianOf(std::move(misses)) / (std::sqrt(70.0) * rayleighMedian);
    return std::max(std::min(measured, 2 * mostJitter(points)), roundingJitter(points));
}

double outlineJitter(std::span<const Point> points, std::span<const double> knots) {
    std::vector<double> misses;
    bool hasShortSteps = true;
    for (std::size_t i = 2; i + 2 < points.size(); ++i) {
        const std::size_t neighbours[] = {i - 2, i - 1, i + 1, i + 2};
        Point miss;
        double variance = 1;
        for (const std::size_t a : neighbours) {
            double weight = 1;
            for (const std::size_t b : neighbours)
                if (b != a)
                    weight *= (knots[i] - knots[b]) / (knots[a] - knots[b]);
            miss += weight * (points[a] - points[i]);
            variance += weight * weight;
        }
        // Arc length absorbs the noise along the outline, so only that across it is left.
        misses.push_back(distance(miss, {}) / std::sqrt(variance));
        hasShortSteps = hasShortSteps && distance(points[i], points[i + 1]) < 3;
    }
    const double measured = medianOf(std::move(misses)) / normalMedian;
    const double rounding = hasShortSteps && points.size() >= 50 ? roundingJitter(points) : 0;
    return std::max(measured <= mostJitter(points) ? measured : 0, rounding);
}

} // namespace phasor
