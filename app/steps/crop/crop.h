#pragma once

#include "app/steps/step_info.h"

#include <QRect>

namespace phasor {

/// Keeps a rectangle of every page, in the source's pixels from its top left corner.
struct Crop {
    static constexpr StepInfo info{
        .key = "crop",
        .kinds = ForImages,
        .place = Place::Frame,
        .blends = false,
        .label = PHASOR_LABEL("C&rop"),
        .icon = "crop",
        .option = "crop",
        .value = "X,Y,W,H",
        .help = "Keep this rectangle of an image, in pixels from its top left corner"};

    int x = 0;
    int y = 0;
    int width = 1;
    int height = 1;

    static Crop of(const QRect& box) { return {box.x(), box.y(), box.width(), box.height()}; }
    QRect rectangle() const { return {x, y, width, height}; }
    static Crop parse(const QString& text, const ImageReader& read);
    QString optionText() const;

    Image run(const Image& image, const StepContext& context, Job& job) const;
    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Crop&) const = default;
};

} // namespace phasor
