#pragma once

#include "app/data/polyline.h"
#include "app/steps/recipe.h"

#include <functional>
#include <numbers>
#include <random>

namespace phasor::test {

inline constexpr double fullTurn = 2 * std::numbers::pi;

/// A curve over u from 0 to 1.
using Curve = std::function<Point(double u)>;

inline Point circleAt(double u) {
    return std::polar(100.0, fullTurn * u);
}
inline Point flowerAt(double u) {
    return std::polar(100 + 30 * std::cos(5 * fullTurn * u), fullTurn * u);
}
inline Point spiralAt(double u) {
    return std::polar(30 + 90 * u, 2.5 * fullTurn * u);
}
inline Point waveAt(double u) {
    return {400 * u, 50 * std::sin(2.5 * fullTurn * u + 0.7)};
}

/// A closed stroke stops one step short of u = 1.
inline Stroke sampled(const Curve& curve, int count, bool closed) {
    Stroke stroke{.closed = closed};
    for (int i = 0; i < count; ++i)
        stroke.points.push_back(curve(static_cast<double>(i) / (closed ? count : count - 1)));
    return stroke;
}

inline Stroke jittered(Stroke stroke, double deviation, unsigned seed) {
    std::mt19937 random(seed);
    std::normal_distribution<double> noise(0, deviation);
    for (Point& point : stroke.points)
        point += Point{noise(random), noise(random)};
    return stroke;
}

/// The closed polygon through `corners`, with `perSide` even steps on each side.
inline Stroke polygon(const std::vector<Point>& corners, int perSide = 1) {
    Stroke stroke{.closed = true};
    for (std::size_t i = 0; i < corners.size(); ++i)
        for (int step = 0; step < perSide; ++step)
            stroke.points.push_back(
                mix(corners[i], corners[(i + 1) % corners.size()], double(step) / perSide));
    return stroke;
}

inline Stroke square(int perSide = 1) {
    return polygon({{0, 0}, {50, 0}, {50, 50}, {0, 50}}, perSide);
}

inline std::vector<Point> starCorners() {
    std::vector<Point> corners(10);
    for (int i = 0; i < 10; ++i)
        corners[i] = std::polar(i % 2 == 0 ? 100.0 : 40.0, fullTurn * i / 10);
    return corners;
}

inline double distanceToStroke(Point point, const Stroke& stroke) {
    const std::vector<Point>& points = stroke.points;
    double nearest = distanceToSegment(point, stroke.closed ? points.back() : points[0], points[0]);
    for (std::size_t i = 1; i < points.size(); ++i)
        nearest = std::min(nearest, distanceToSegment(point, points[i - 1], points[i]));
    return nearest;
}

/// The furthest that a point of either stroke lies from the other.
inline double largestGap(const Stroke& a, const Stroke& b) {
    double largest = 0;
    for (const auto& [from, to] : {std::pair(&a, &b), std::pair(&b, &a)})
        for (const Point point : from->points)
            if (const double gap = distanceToStroke(point, *to); !(gap <= largest))
                largest = std::isnan(gap) ? Bounds::endless : gap;
    return largest;
}

inline Recipe lowPass(const Frequency& cutoff, Rolloff rolloff = {}) {
    return {.steps = {{Band{.high = cutoff, .rolloff = rolloff}}}};
}

inline Recipe automaticLowPass() {
    return {.steps = {{Band{.automatic = true}}}};
}

} // namespace phasor::test
