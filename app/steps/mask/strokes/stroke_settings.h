#pragma once

#include "app/data/fields.h"

namespace phasor {

struct StrokeSettings {
    enum class Closure { Detect, Open, Closed };
    enum class Ends { Pinned, Free };
    /// What advances evenly as a stroke is turned into a signal.
    enum class Order { Automatic, Samples, Time, ArcLength };

    Closure closure = Closure::Detect;
    Ends ends = Ends::Pinned;
    bool keepCorners = false;
    Order order = Order::Automatic;

    bool treatsAsClosed(const Stroke& stroke) const {
        return closure == Closure::Detect ? stroke.closed : closure == Closure::Closed;
    }
    void visitFields(FieldVisitor& visitor);
    bool operator==(const StrokeSettings&) const = default;
};

} // namespace phasor
