#pragma once

#include "app/recipe/fields.h"

#include <variant>

namespace phasor {

/// A Gaussian notch and its mirror partner: gain 0 at the centre, and one half at `radius`.
struct Spot {
    static constexpr const char* key = "spot";

    Frequency fx;
    Frequency fy; ///< y down
    Frequency radius{2, "bins"};

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Spot&) const = default;
};

/// The shapes that only images take.
using ImageShapes = std::variant<Spot>;

struct ImageSettings {
    void visitFields(FieldVisitor& visitor);
    bool operator==(const ImageSettings&) const = default;
};

} // namespace phasor
