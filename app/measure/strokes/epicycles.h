#pragma once

#include "app/data/job.h"
#include "app/data/strokes.h"

namespace phasor {

/// Rotating vectors that, laid tip to tail, redraw a stroke. An open one is drawn there and back.
struct Epicycles {
    struct Vector {
        int turns;   ///< in one period; negative ones turn the other way
        Point start; ///< where it points at phase 0
    };

    Point centre;
    std::vector<Vector> vectors; ///< the longest first

    static Epicycles of(const Stroke& stroke, Job& job);

    /// The centre, then the tip of each of the first `count` vectors, at a phase from 0 to 1.
    std::vector<Point> joints(std::size_t count, double phase) const;
    /// Where the last of those tips is at `steps` + 1 even phases from 0 to 1.
    std::vector<Point> trace(std::size_t count, std::size_t steps) const;
};

} // namespace phasor
