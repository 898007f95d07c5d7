#include "app/steps/waves/wave.h"

#include "app/data/numbers.h"

namespace phasor {

QString Wave::title() const {
    const auto perPixel = [](const Frequency& frequency) {
        return frequency.unit.isEmpty() || frequency.unit == "/px";
    };
    const double radius = std::hypot(fx.value, fy.value);
    if (!perPixel(fx) || !perPixel(fy) || radius == 0)
        return Text::tr("Wave %1, %2", displayText(fx), displayText(fy));
    // Anticlockwise from the x axis, as seen on the screen.
    const double degrees = std::atan2(-fy.value, fx.value) * 180 / std::numbers::pi;
    return Text::tr("Wave %1 px, %2°", roundedNumber(1 / radius, 3),
                    std::lround(degrees + 180) % 180);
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
