#include "app/steps/mask/strokes/stroke_settings.h"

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
    visitor.visit(
        {.key = "keep_corners",
         .label = PHASOR_LABEL("Keep sharp corners"),
         .tip = PHASOR_LABEL(
             "Leave corners sharp at a cut-off that is set by hand. Automatic always does"),
         .option = "keep-corners"},
        keepCorners);
    visitor.visit({.key = "ends",
                   .label = PHASOR_LABEL("Ends"),
                   .tip = PHASOR_LABEL("Pinned ends stay exactly where they were drawn"),
                   .option = "ends"},
                  ends, endings);
    visitor.visit({"closure", PHASOR_LABEL("Strokes"),
                   PHASOR_LABEL("A closed stroke is a loop: its end joins its start")},
                  closure, closures);
    visitor.visit({.key = "order",
                   .label = PHASOR_LABEL("Go by"),
                   .tip = PHASOR_LABEL("Automatic follows a pen sample by sample, and an outline "
                                       "along its length"),
                   .fold = PHASOR_LABEL("Advanced"),
                   .option = "order"},
                  order, orders);
}

} // namespace phasor
