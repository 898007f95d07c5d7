#include "ui/workspaces/image/analysis/period_text.h"

#include "app/data/error.h"
#include "app/data/numbers.h"
#include "app/document/document.h"

namespace phasor {

QString periodText(const Document& document, double fx, double fy) {
    QString pixels = roundedNumber(1 / std::hypot(fx, fy)) + " px";
    const auto& pixel = std::get<Image>(document.source()->data).pixelSize;
    if (!pixel)
        return pixels;
    const double cycles = std::hypot(fx / pixel->x, fy / pixel->y);
    const Sampling& sampling = document.sampling();
    if (sampling.usualUnits().contains("lpi"))
        return QString("%1 (%2 lpi)")
            .arg(pixels, roundedNumber(sampling.express(cycles * pixel->x, "lpi").value, 3));
    return QString("%1 (%2 %3)").arg(pixels, roundedNumber(1 / cycles, 3), pixel->unit);
}

QString frequencyUnitText(const QString& unit) {
    return unit.startsWith('/') ? Text::tr("cycles") + unit : unit;
}

} // namespace phasor
