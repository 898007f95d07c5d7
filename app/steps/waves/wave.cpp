#include "app/steps/waves/wave.h"

#include "app/steps/own_units.h"

namespace phasor {

QString Wave::title() const {
    return Text::tr("Wave %1", spacingText(fx, fy));
}

void Wave::visitFields(FieldVisitor& visitor) {
    visitor.visit({"fx", PHASOR_LABEL("Across")}, fx);
    visitor.visit({"fy", PHASOR_LABEL("Down")}, fy);
    visitor.visit({"variation", PHASOR_LABEL("Variation"),
                   PHASOR_LABEL("How freely the wave's strength may change across the picture. "
                                "Raise it if the pattern stays in places."),
                   0, maxVariation},
                  variation);
}

} // namespace phasor
