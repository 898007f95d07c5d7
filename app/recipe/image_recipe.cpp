#include "app/recipe/image_recipe.h"

#include "app/data/error.h"

namespace phasor {

QString Spot::title() const {
    return Text::tr("Notch %1, %2").arg(displayText(fx), displayText(fy));
}

void Spot::visitFields(FieldVisitor& visitor) {
    visitor.visit({"fx", PHASOR_LABEL("Across")}, fx);
    visitor.visit({"fy", PHASOR_LABEL("Down")}, fy);
    visitor.visit({"radius", PHASOR_LABEL("Radius"), nullptr, 0}, radius);
}

void ImageSettings::visitFields(FieldVisitor& /*visitor*/) {}

} // namespace phasor
