#pragma once

#include "app/analysis/job.h"
#include "app/data/strokes.h"

#include <array>

namespace phasor {

/// A stroke's shape, whatever its position, size, rotation, starting point and direction.
struct Descriptor {
    static constexpr int harmonics = 32;

    /// The radii of harmonics 1, -1, 2, -2 and so on, scaled so that their squares sum to 1.
    /// Positive is the way that the stroke goes round. All are zero for a dot.
    std::array<double, 2 * std::size_t{harmonics}> radii{};
    /// The share of the outline that the line closing an open stroke makes up.
    double gap = 0;

    static int harmonicAt(std::size_t index) {
        return static_cast<int>(index / 2 + 1) * (index % 2 == 0 ? 1 : -1);
    }
    /// Euclidean, over the radii and the gap.
    double distanceTo(const Descriptor& other) const;
};

std::vector<Descriptor> describeShapes(std::span<const Stroke> strokes, Job& job);

struct ShapeMatch {
    std::size_t index;
    double distance;
};

/// Every candidate, nearest first.
std::vector<ShapeMatch> rankShapes(const Descriptor& query, std::span<const Descriptor> candidates);

/// A row a stroke, as CSV; "-" prints it.
void exportDescriptors(const Strokes& strokes, const QString& path, Job& job);

} // namespace phasor
