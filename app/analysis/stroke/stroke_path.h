#pragma once

#include "app/data/polyline.h"
#include "app/recipe/stroke_recipe.h"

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

    static StrokePath of(const Stroke& stroke, const StrokeSettings& settings);
    /// With no judgement of pen or noise: the shape alone.
    static StrokePath alongArc(std::span<const Point> points, bool closed);

    double noise() const { return std::max(jitter, tremor); }
    bool followsPen() const { return order != StrokeSettings::Order::ArcLength; }
    std::size_t segments() const { return vertices.empty() ? 0 : vertices.size() - 1; }

    /// z at u = 0, 1 / cells, 2 / cells and so on.
    std::vector<Point> sample(std::size_t count, std::size_t cells) const;
};

} // namespace phasor
