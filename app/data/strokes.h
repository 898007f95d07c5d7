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
    bool operator==(const Stroke&) const = default;
};

struct Strokes {
    std::vector<Stroke> strokes;
    QString timeUnit; ///< "ms" or "s"; empty when unknown
    bool operator==(const Strokes&) const = default;
};

/// The guess for formats that do not say whether a stroke is closed.
bool looksClosed(std::span<const Point> points);

} // namespace phasor
