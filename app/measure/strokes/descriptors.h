#pragma once

#include "app/measure/subject.h"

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

/// A row for each stroke, or for each outline in a picture.
struct Descriptors {
    static constexpr MeasurementInfo info{
        "descriptors", PHASOR_LABEL("Fourier Descriptors"),
        "Export the Fourier descriptors of strokes, or of an image's outlines",
        ForStrokes | ForImages, true};

    void visitFields(FieldVisitor& /*visitor*/) {}
    static Report measure(const Subject& subject, Job& job);
};

} // namespace phasor
