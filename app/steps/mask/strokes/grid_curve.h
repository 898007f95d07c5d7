#pragma once

#include "app/steps/mask/strokes/stroke_path.h"

namespace phasor {

/// A filtered stroke on the even grid of its transform, and the way back to a stroke's points.
class GridCurve {
public:
    /// A node that must move by `offset`.
    struct Pin {
        std::size_t node;
        Point offset;
    };

    /// An open curve has a node on each end; a closed one does not repeat its first.
    GridCurve(std::vector<Point> nodes, bool closed, std::span<const std::size_t> corners = {});

    Point node(std::size_t index) const { return m_nodes[index]; }

    /// Moves the pinned nodes, given in order, and eases each move away over one period of
    /// `bandwidth`, in cycles per stroke, so that it adds no detail that the mask took out.
    void pin(std::span<const Pin> pins, double bandwidth);

    /// The curve at each point of `source`, which `path` was made from, with its pressure and
    /// time. Points are added wherever a straight line would stray from the curve.
    Stroke toStroke(const Stroke& source, const StrokePath& path) const;

private:
    /// A place on the curve; `position` counts cells.
    struct Sample {
        double position;
        Point point;
        double bend; ///< the second derivative's squared length
    };

    Sample at(double position) const;
    Point neighbour(std::ptrdiff_t index) const;
    void subdivide(const Sample& from, const Sample& to, double tolerance,
                   std::vector<Sample>& added) const;

    std::vector<Point> m_nodes;
    bool m_closed;
    std::size_t m_cells;
    std::vector<bool> m_besideCorner; ///< for each cell; empty without corners
};

} // namespace phasor
