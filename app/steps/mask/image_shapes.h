#pragma once

#include "app/steps/scope.h"
#include "app/steps/step_info.h"

#include <variant>

// Every shape in a spectrum has a mirror partner through the origin. Angles are those of the
// frequency, in degrees anticlockwise from +x as seen on screen: upright stripes lie at 0.
//
// At distance d from the middle of a shape of half-width r, the gain is 1 -
// 2^-((d/r)^(2/softness)): always one half at the edge, a Gaussian at softness 1, and a hard step
// at 0.

namespace phasor {

/// A notch: gain 0 at the centre, and one half at `radius`.
struct ImageNotch {
    static constexpr StepInfo info{"image_notch", ForImages};

    Frequency fx;
    Frequency fy; ///< y down
    Frequency radius{2, "bins"};
    double softness = 1;
    bool toSurround = false; ///< lowers the peak to the level around it, not to zero

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const ImageNotch&) const = default;
};

/// A fan through the origin, for stripes whose direction wavers.
struct Wedge {
    static constexpr StepInfo info{"wedge", ForImages};

    double angle = 0;
    double opening = 10;         ///< the whole fan, in degrees
    Frequency from{0.01, "/px"}; ///< lower frequencies are spared
    double softness = 0.5;

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Wedge&) const = default;
};

/// A strip through the origin, for straight stripes of any spacing, such as scan lines.
struct Line {
    static constexpr StepInfo info{"line", ForImages};

    double angle = 0;
    Frequency halfWidth{1.5, "bins"};
    Frequency from{0.01, "/px"}; ///< lower frequencies are spared
    double softness = 1;

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Line&) const = default;
};

/// Notches at i a + j b for |i| and |j| up to `orders`, but not at the origin. Those beyond the
/// highest frequency fold back, as their aliases do.
struct Lattice {
    static constexpr StepInfo info{"lattice", ForImages};
    static constexpr int maxOrders = 12;

    Frequency ax;
    Frequency ay; ///< y down
    Frequency bx;
    Frequency by;
    Frequency radius{3, "bins"};
    int orders = 2;
    double softness = 1;
    bool toSurround = false;

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Lattice&) const = default;
};

/// Frequencies painted out by hand, in cycles per pixel.
struct Brush : Painting {
    static constexpr StepInfo info{"brush", ForImages};
    QString title() const;
    void visitFields(FieldVisitor& visitor);
};

struct ImageSettings {
    /// What the filters change in a colour image. Alpha is never changed.
    enum class Colour { All, Luminance, Chroma, Red, Green, Blue };

    Colour colour = Colour::All;
    /// A stack is transformed as one volume, so that pass bands are spheres, not page by page.
    bool volume = false;

    /// Given `image`, only what suits it has a label.
    void visitFields(FieldVisitor& visitor, const ImageInfo* image = nullptr);
    bool operator==(const ImageSettings&) const = default;
};

} // namespace phasor
