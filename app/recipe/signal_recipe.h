#pragma once

#include "app/recipe/fields.h"

#include <variant>

namespace phasor {

/// A Gaussian notch: gain 0 at its centre, and one half at half its width to either side.
struct Notch {
    static constexpr const char* key = "notch";

    Frequency frequency;
    Frequency width{4, "bins"};

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Notch&) const = default;
};

/// The shapes that only signals take.
using SignalShapes = std::variant<Notch>;

struct SignalSettings {
    void visitFields(FieldVisitor& visitor);
    bool operator==(const SignalSettings&) const = default;
};

} // namespace phasor
