#include "app/recipe/stroke_recipe.h"

namespace phasor {

void StrokeSettings::visitFields(FieldVisitor& visitor) {
    static constexpr Choice closures[] = {{"detect", PHASOR_LABEL("Detect")},
                                          {"open", PHASOR_LABEL("Open")},
                                          {"closed", PHASOR_LABEL("Closed")}};
    static constexpr Choice endings[] = {{"pinned", PHASOR_LABEL("Pinned")},
                                         {"free", PHASOR_LABEL("Free")}};
    visitor.visit({"closure", PHASOR_LABEL("Strokes are")}, closure, closures);
    visitor.visit({"ends", PHASOR_LABEL("Ends")}, ends, endings);
}

} // namespace phasor
