#include "app/steps/mask/signal_shapes.h"

namespace phasor {
namespace {

constexpr Field notchWidth = {"width", PHASOR_LABEL("Width"),
                              PHASOR_LABEL("The distance between the two frequencies where half "
                                           "gets through"),
                              0};

} // namespace

QString Notch::title() const {
    return Text::tr("Notch %1", displayText(frequency));
}

void Notch::visitFields(FieldVisitor& visitor) {
    visitor.visit({"frequency", PHASOR_LABEL("Frequency"), PHASOR_LABEL("The tone to remove")},
                  frequency);
    visitor.visit(notchWidth, width);
}

QString Comb::title() const {
    return Text::tr("Comb %1", displayText(frequency));
}

void Comb::visitFields(FieldVisitor& visitor) {
    visitor.visit({"frequency", PHASOR_LABEL("Frequency"),
                   PHASOR_LABEL("This tone and its multiples are removed"), 0},
                  frequency);
    visitor.visit(notchWidth, width);
    visitor.visit({"harmonics", PHASOR_LABEL("Notches"),
                   PHASOR_LABEL("How many multiples are removed; 0 removes them all"), 0, 200},
                  harmonics);
}

QString Erase::title() const {
    return Text::tr("Erase %1", displayText(low, high));
}

void Erase::visitFields(FieldVisitor& visitor) {
    static constexpr Choice units[] = {{"s", PHASOR_LABEL("Seconds")},
                                       {"samples", PHASOR_LABEL("Samples")}};
    visitor.visit({"time_unit"}, unit, units);
    const bool timed = unit == Unit::Seconds;
    const char* when = PHASOR_LABEL("Counted from the first sample");
    visitor.visit({"from", timed ? PHASOR_LABEL("Start (s)") : PHASOR_LABEL("First sample"), when},
                  from);
    visitor.visit({"to", timed ? PHASOR_LABEL("End (s)") : PHASOR_LABEL("Last sample"), when}, to);
    visitor.visit({"low", PHASOR_LABEL("From"), PHASOR_LABEL("The lowest frequency erased")}, low);
    visitor.visit({"high", PHASOR_LABEL("To"), PHASOR_LABEL("The highest frequency erased")}, high);
    visitor.visit(
        {"fill", PHASOR_LABEL("Fill to the level around"),
         PHASOR_LABEL(
             "With random noise like that of the quiet moments nearby, so that no hole is heard")},
        fills);
}

} // namespace phasor
