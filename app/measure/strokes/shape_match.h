#pragma once

#include "app/data/job.h"
#include "app/data/strokes.h"

#include <Eigen/Core>

namespace phasor {

/// A stroke's harmonics with their phases, whatever its position, size and rotation.
struct Descriptor {
    static constexpr int harmonics = 16;
    /// Harmonics -16 to 16 along the arc, without 0, at a norm of 1; zero for a dot.
    using Series = Eigen::Vector<std::complex<double>, 2 * harmonics + 1>;

    Series retraced = Series::Zero(); ///< from its start to its end, and back
    Series loop = Series::Zero();
    double gap = 0; ///< the share of `loop` that joins an open stroke's ends

    /// From 0 to √2. Loops are compared at their best start and direction.
    double distanceTo(const Descriptor& other) const;
};

std::vector<Descriptor> describeShapes(std::span<const Stroke> strokes, Job& job);

struct ShapeMatch {
    std::size_t index;
    double distance;
};

/// Every candidate, nearest first.
std::vector<ShapeMatch> rankShapes(const Descriptor& query, std::span<const Descriptor> candidates);

} // namespace phasor
