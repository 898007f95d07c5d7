#pragma once

#include "app/data/polyline.h"
#include "app/data/strokes.h"
#include "app/steps/mask/strokes/stroke_settings.h"

namespace phasor {

/// A stroke as a function z(u) of u from 0 to 1: straight between vertices that lie at `knots`.
struct StrokePath {
    std::vector<Point> vertices; ///< no repeats, except that a closed path ends on its start
    std::vector<double> knots;
    std::vector<std::size_t> vertexOf; ///< for each point of the stroke
    bool closed = false;
    StrokeSettings::Order order = StrokeSettings::Order::ArcLength; ///< never Automatic
    double size = 0;                                                ///< the bounds' diagonal
    double jitter = 0; ///< the noise's standard deviation on x, and on y
    double tremor = 0; ///< the same for the slower shake of a hand
    double shake = 0;  ///< that of the white noise which is as dense as the wobble in its shape
    double wobble = 0; ///< how far that goes

    static StrokePath of(const Stroke& stroke, const StrokeSettings& settings);
    /// With no judgement of pen or noise: the shape alone.
    static StrokePath alongArc(std::span<const Point> points, bool closed);

    double noise() const { return std::max({jitter, tremor, shake}); }
    bool followsPen() const { return order != StrokeSettings::Order::ArcLength; }
    std::size_t segments() const { return vertices.empty() ? 0 : vertices.size() - 1; }

    /// z at u = 0, 1 / cells, 2 / cells and so on.
    std::vector<Point> sample(std::size_t count, std::size_t cells) const;
};

/// The vertices where the path turns sharply, in order. The ends of an open path are not corners.
std::vector<std::size_t> findCorners(const StrokePath& path, const Progress& progress);

/// Shifts the knots a little, so that each corner lies on a node of a grid of `cells` cells.
/// Returns those nodes in order; corners that would share one are merged.
std::vector<std::size_t> alignCorners(StrokePath& path, std::span<const std::size_t> corners,
                                      std::size_t cells);

} // namespace phasor
