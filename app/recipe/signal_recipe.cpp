#include "app/recipe/signal_recipe.h"

#include "app/data/error.h"

namespace phasor {

QString Notch::title() const {
    return Text::tr("Notch %1").arg(displayText(frequency));
}

void Notch::visitFields(FieldVisitor& visitor) {
    visitor.visit({"frequency", PHASOR_LABEL("Frequency")}, frequency);
    visitor.visit({"width", PHASOR_LABEL("Width"), nullptr, 0}, width);
}

void SignalSettings::visitFields(FieldVisitor& /*visitor*/) {}

} // namespace phasor
