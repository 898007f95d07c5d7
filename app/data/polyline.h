#pragma once

#include "app/data/strokes.h"

#include <limits>

namespace phasor {

/// A bounding box, empty until a point is added.
struct Bounds {
    static constexpr double endless = std::numeric_limits<double>::infinity();
    Point low{endless, endless};
    Point high{-endless, -endless};

    static Bounds of(std::span<const Point> points);
    static Bounds of(const Strokes& strokes);

    void add(Point point);
    void add(const Bounds& other, Point offset = {});
    bool isEmpty() const { return low.real() > high.real(); }
    Point extent() const { return isEmpty() ? Point() : high - low; }
    Point centre() const { return isEmpty() ? Point() : (low + high) / 2.0; }
    double diagonal() const { return std::abs(extent()); }
};

inline double dot(Point a, Point b) {
    return a.real() * b.real() + a.imag() * b.imag();
}

inline double cross(Point a, Point b) {
    return a.real() * b.imag() - a.imag() * b.real();
}

/// Several times faster than std::abs, which guards against overflow.
inline double distance(Point a, Point b) {
    return std::sqrt(dot(a - b, a - b));
}

inline Point mix(Point a, Point b, double share) {
    return a + (b - a) * share;
}

double distanceToSegment(Point point, Point from, Point to);

/// The points with consecutive repeats dropped.
std::vector<Point> withoutRepeats(std::span<const Point> points);

double polylineLength(std::span<const Point> points, bool closed);

/// What a closed polyline encloses.
struct Enclosure {
    double area = 0; ///< positive when it runs from +x towards +y
    Point centroid;
};
Enclosure enclosureOf(std::span<const Point> points);

/// Whether a closed polyline goes once round one region. Loops as small as those that jitter or
/// an overshooting pen leave are overlooked.
bool enclosesSimply(std::span<const Point> points);

} // namespace phasor
