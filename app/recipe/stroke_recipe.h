#pragma once

#include "app/recipe/fields.h"

namespace phasor {

struct StrokeSettings {
    enum class Closure { Detect, Open, Closed };
    enum class Ends { Pinned, Free };

    Closure closure = Closure::Detect;
    Ends ends = Ends::Pinned;

    void visitFields(FieldVisitor& visitor);
    bool operator==(const StrokeSettings&) const = default;
};

} // namespace phasor
