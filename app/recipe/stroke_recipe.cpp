#include "app/recipe/stroke_recipe.h"

namespace phasor {

void StrokeSettings::visitFields(FieldVisitor& visitor) {
    static constexpr Choice closures[] = {{"detect", PHASOR_LABEL("As detected")},
                                          {"open", PHASOR_LABEL("All open")},
                                          {"closed", PHASOR_LABEL("All closed")}};
    static constexpr Choice endings[] = {{"pinned", PHASOR_LABEL("Pinned")},
                                         {"free", PHASOR_LABEL("Free")}};
    static constexpr Choice orders[] = {{"auto", PHASOR_LABEL("Automatic")},
                                        {"samples", PHASOR_LABEL("Samples")},
                                        {"time", PHASOR_LABEL("Time")},
                                        {"arc_length", PHASOR_LABEL("Arc length")}};
    visitor.visit({"keep_corners", PHASOR_LABEL("Keep sharp corners"),
                   PHASOR_LABEL("Smooth between the corners and leave them sharp")},
                  keepCorners);
    visitor.visit({"ends", PHASOR_LABEL("Ends"),
                   PHASOR_LABEL("Pinned ends stay exactly where they were drawn")},
                  ends, endings);
    visitor.visit({"closure", PHASOR_LABEL("Strokes"),
                   PHASOR_LABEL("A closed stroke is a loop: its end joins its start")},
                  closure, closures);
    visitor.visit({.key = "order",
                   .label = PHASOR_LABEL("Go by"),
                   .tip = PHASOR_LABEL("Automatic follows a pen sample by sample, and an outline "
                                       "along its length"),
                   .advanced = true},
                  order, orders);
}

} // namespace phasor
