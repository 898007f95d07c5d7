#pragma once

#include <QString>

#include <complex>
#include <span>
#include <vector>

namespace phasor {

/// A position as x + iy, with y down.
using Point = std::complex<double>;

struct Stroke {
    std::vector<Point> points;    ///< as recorded, repeats included
    std::vector<double> pressure; ///< 0 to 1, one a point, or empty
    std::vector<double> time;     ///< one a point, in `Strokes::timeUnit`, or empty
    bool closed = false;          ///< the last point joins the first
    int drawing = 0;              ///< which drawing it is part of, where a file holds several
    /// The points that smoothing has put between the recorded ones, rising.
    std::vector<std::size_t> added;
    bool operator==(const Stroke&) const = default;
};

struct Strokes {
    std::vector<Stroke> strokes;
    QString timeUnit; ///< "ms" or "s"; empty when unknown
    bool operator==(const Strokes&) const = default;
};

/// With the recorded points alone, as a document that has a place for each needs.
Strokes withoutAddedPoints(const Strokes& drawing);

/// The guess for formats that do not say whether a stroke is closed.
bool looksClosed(std::span<const Point> points);

} // namespace phasor
