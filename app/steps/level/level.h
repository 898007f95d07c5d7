#pragma once

#include "app/steps/step_info.h"

namespace phasor {

/// Takes out a tilt, or what each row or column has in common.
struct Level {
    static constexpr StepInfo info{
        .key = "level",
        .kinds = ForImages,
        .place = Place::Level,
        .label = PHASOR_LABEL("L&evel"),
        .icon = "level",
        .option = "level",
        .value = "plane|rows|columns",
        .help = "Take out an image's tilt, or bring its rows or its columns to one level",
        .looksWithinScope = true};
    enum class What { Plane, Rows, Columns };
    enum class Effect { Automatic, Added, Multiplied };

    What what = What::Rows;
    Effect effect = Effect::Automatic;
    /// Takes only what distant stretches of a line agree on, and so spares the picture's shading.
    bool stripesOnly = false;
    int shortest = 0; ///< px that a stripe may be as short as; 0 for whole lines

    static Level parse(const QString& text, const ImageReader& read);
    QString optionText() const;

    /// Keeps the mean.
    Image run(const Image& image, const StepContext& context, Job& job) const;
    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Level&) const = default;
};

} // namespace phasor
