#include "app/steps/crop/crop.h"

namespace phasor {

Crop Crop::parse(const QString& text, const ImageReader& /*read*/) {
    QStringList numbers = text.split(',');
    if (numbers.size() != 4)
        throw UsageError("'%1' is not a rectangle. Give X,Y,W,H in pixels", text);
    Crop crop;
    FieldVisitor::forEachLeaf(walkOf(crop), [&](const Field& field, const FieldRef& value) {
        setFromText(field, value, numbers.takeFirst());
    });
    return crop;
}

QString Crop::optionText() const {
    return QString("%1,%2,%3,%4").arg(x).arg(y).arg(width).arg(height);
}

Image Crop::run(const Image& image, const StepContext& /*context*/, Job& /*job*/) const {
    return image.part(rectangle(), 0, image.pages);
}

QString Crop::title() const {
    return Text::tr("Crop to %1 × %2 px", width, height);
}

void Crop::visitFields(FieldVisitor& visitor) {
    visitor.visit({.key = "x", .label = PHASOR_LABEL("Left"), .min = 0, .suffix = "px"}, x);
    visitor.visit({.key = "y", .label = PHASOR_LABEL("Top"), .min = 0, .suffix = "px"}, y);
    visitor.visit({.key = "width", .label = PHASOR_LABEL("Width"), .min = 1, .suffix = "px"},
                  width);
    visitor.visit({.key = "height", .label = PHASOR_LABEL("Height"), .min = 1, .suffix = "px"},
                  height);
}

} // namespace phasor
