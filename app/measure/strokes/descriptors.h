#pragma once

#include "app/measure/subject.h"

#include <array>

namespace phasor {

/// A row for each stroke, or for each outline in a picture.
struct Descriptors {
    static constexpr MeasurementInfo info{
        "descriptors", PHASOR_LABEL("Fourier Descriptors"),
        "Export the Fourier descriptors of strokes, or of an image's outlines",
        ForStrokes | ForImages, true};

    bool elliptic = false;
    int harmonics = 32; ///< of the elliptic ones

    void visitFields(FieldVisitor& visitor);
    Report measure(const Subject& subject, Job& job) const;
};

} // namespace phasor
