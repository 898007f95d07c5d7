#pragma once

#include "app/recipe/fields.h"
#include "app/recipe/sinusoid.h"

#include <variant>

// Every shape in a spectrum has a mirror partner through the origin. Angles are those of the
// frequency, in degrees anticlockwise from +x as seen on screen: upright stripes lie at 0.
//
// At distance d from the middle of a shape of half-width r, the gain is 1 -
// 2^-((d/r)^(2/softness)): always one half at the edge, a Gaussian at softness 1, and a hard step
// at 0.

namespace phasor {

/// A notch: gain 0 at the centre, and one half at `radius`.
struct Spot {
    static constexpr const char* key = "spot";

    Frequency fx;
    Frequency fy; ///< y down
    Frequency radius{2, "bins"};
    double softness = 1;
    bool toSurround = false; ///< lowers the peak to the level around it, not to zero

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Spot&) const = default;
};

/// A fan through the origin, for stripes whose direction wavers.
struct Wedge {
    static constexpr const char* key = "wedge";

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
    static constexpr const char* key = "line";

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
    static constexpr const char* key = "lattice";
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

/// One straight piece of a brush's path, with round ends.
struct Dab {
    double x0 = 0;
    double y0 = 0;
    double x1 = 0;
    double y1 = 0;
    double radius = 0;
    bool erases = false;
};

/// What was painted and erased, in order.
struct Painting {
    /// Five numbers a dab: x0, y0, x1, y1 and the radius, which is negative for the eraser.
    std::vector<double> numbers;
    double softness = 0.5;

    void add(const Dab& dab);
    std::vector<Dab> dabs() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Painting&) const = default;
};

/// Frequencies painted out by hand, in cycles per pixel.
struct Brush : Painting {
    static constexpr const char* key = "brush";
    QString title() const;
};

/// Parts of the image, in pixels from its top left corner, that no filter touches. Inverted, they
/// are the only parts that are filtered.
struct Protect : Painting {
    static constexpr const char* key = "protect";
    QString title() const;
};

/// The shapes that only images take.
using ImageShapes = std::variant<Spot, Wedge, Line, Lattice, Brush, Protect, Sinusoid>;

struct ImageSettings {
    /// What the filters change in a colour image. Alpha is never changed.
    enum class Colour { All, Luminance, Red, Green, Blue };
    static constexpr Choice colours[] = {{"all", PHASOR_LABEL("All channels")},
                                         {"luminance", PHASOR_LABEL("Luminance only")},
                                         {"red", PHASOR_LABEL("Red only")},
                                         {"green", PHASOR_LABEL("Green only")},
                                         {"blue", PHASOR_LABEL("Blue only")}};

    Colour colour = Colour::All;
    /// A stack is transformed as one volume, so that pass bands are spheres, not page by page.
    bool volume = false;

    void visitFields(FieldVisitor& visitor);
    bool operator==(const ImageSettings&) const = default;
};

} // namespace phasor
