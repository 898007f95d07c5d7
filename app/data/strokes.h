#pragma once

#include <QString>

#include <QRectF>
#include <QStringList>
#include <QTransform>
#include <complex>
#include <optional>
#include <span>
#include <vector>

namespace phasor {

/// A position as x + iy, with y down.
using Point = std::complex<double>;

/// How a stroke is painted. Colours are 0xAARRGGBB, and lengths in the drawing's coordinates.
struct StrokeLook {
    std::uint32_t line = 0xff000000;
    std::uint32_t fill = 0;
    double width = 1;
    std::vector<double> dashes;
    bool evenOdd = false;
    bool round = true; ///< ends and joins
    int shape = -1; ///< neighbours that share one are filled together, and make each other's holes

    bool operator==(const StrokeLook&) const = default;
};

struct Stroke {
    std::vector<Point> points;    ///< as recorded, repeats included
    std::vector<double> pressure; ///< 0 to 1, one a point, or empty
    std::vector<double> time;     ///< one a point, in `Strokes::timeUnit`, or empty
    bool closed = false;          ///< the last point joins the first
    int drawing = 0;              ///< which drawing it is part of, where a file holds several
    /// The points that smoothing has put between the recorded ones, rising.
    std::vector<std::size_t> added;
    std::optional<StrokeLook> look; ///< none is plain ink
    QStringList labels;             ///< under `Strokes::labelNames`
    int outline = -1;               ///< which of its SVG's it is
    bool operator==(const Stroke&) const = default;
};

/// A line of an SVG's text, which is shown but never changed.
struct Caption {
    QString text;
    QTransform place; ///< from letters of size 1 that start at the origin
    std::uint32_t colour = 0xff000000;
    double anchor = 0; ///< the share of its length that lies before the origin

    bool operator==(const Caption&) const = default;
};

struct Strokes {
    std::vector<Stroke> strokes;
    QString timeUnit;           ///< "ms" or "s"; empty when unknown
    QString unit;               ///< of length; empty for pixels
    double unitSize = 1;        ///< of one coordinate, in `unit`
    std::optional<QRectF> page; ///< of an SVG
    QStringList labelNames;
    std::vector<Caption> captions;

    QString unitName() const { return unit.isEmpty() ? "px" : unit; }
    /// The same drawing with other strokes.
    Strokes with(std::vector<Stroke> others) const {
        return {std::move(others), timeUnit, unit, unitSize, page, labelNames, captions};
    }
    bool operator==(const Strokes&) const = default;
};

/// With the recorded points alone, as a document that has a place for each needs.
Strokes withoutAddedPoints(const Strokes& drawing);

/// The guess for formats that do not say whether a stroke is closed.
bool looksClosed(std::span<const Point> points);

} // namespace phasor
