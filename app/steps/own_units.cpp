#include "app/steps/own_units.h"

#include "app/data/numbers.h"
#include "app/measure/image/profiles.h"
#include "app/steps/step.h"

namespace phasor {

QString ownUnitOf(const ImageInfo& image) {
    constexpr double leastScanDpi = 200;
    const Sampling sampling = Sampling::of(image);
    for (const char* unit : {"/nm", "/µm", "lpi"})
        if (sampling.usualUnits().contains(unit) &&
            (unit[0] == '/' || sampling.express(1, unit).value >= leastScanDpi))
            return unit;
    return "/px";
}

PixelSize rulerOf(const ImageInfo& image) {
    return image.pixelSize && ownUnitOf(image) != "/px" ? *image.pixelSize
                                                        : PixelSize{.unit = "px"};
}

Step inOwnUnit(Step step, const ImageInfo& image) {
    const QString unit = ownUnitOf(image);
    if (unit == "/px" || std::abs(rulerOf(image).y / rulerOf(image).x - 1) > 1e-3)
        return step;
    FieldVisitor::forEachLeaf(walkOf(step), [&](const Field&, const FieldRef& value) {
        auto* const* held = std::get_if<Frequency*>(&value);
        if (held == nullptr || (*held)->unit != "/px")
            return;
        // A round number stays round, and a measured one exact.
        const int digits = asShown((*held)->value, 3) == (*held)->value ? 3 : 7;
        **held = {asShown(Sampling::of(image).express((*held)->value, unit).value, digits), unit};
    });
    return step;
}

QString spacingText(const Frequency& fx, const Frequency& fy) {
    const double radius = std::hypot(fx.value, fy.value);
    const QString unit = fx.unit.isEmpty() ? "/px" : fx.unit;
    if (fx.unit != fy.unit || radius == 0 || (!unit.startsWith('/') && unit != "lpi"))
        return Text::tr("%1, %2", displayText(fx), displayText(fy));
    return Text::tr("%1 %2 at %3°", roundedNumber(unit == "lpi" ? radius : 1 / radius, 3),
                    unit == "lpi" ? unit : unit.mid(1),
                    std::lround(directionDegrees(fx.value, fy.value)) % 180);
}

} // namespace phasor
