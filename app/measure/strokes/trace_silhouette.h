#pragma once

#include "app/data/fields.h"
#include "app/data/image.h"
#include "app/data/job.h"
#include "app/data/progress.h"
#include "app/data/strokes.h"

namespace phasor {

struct TraceSettings {
    double threshold =
        0; ///< as a share of the greatest contrast with the background; 0 is automatic
    bool inPixels = false; ///< even where the picture has a scale

    void visitFields(FieldVisitor& visitor) {
        visitor.visit({.key = "threshold",
                       .tip = PHASOR_LABEL("How far a colour has to lie from the background's, as "
                                           "a share of the furthest; 0 is automatic"),
                       .min = 0,
                       .max = 1,
                       .option = "threshold"},
                      threshold);
        visitor.visit({.key = "pixels",
                       .tip = PHASOR_LABEL("Give pixels even where the picture has a scale"),
                       .option = "pixels"},
                      inPixels);
    }
};

/// The smooth outer outlines of whatever stands out from an image's background, the largest first.
/// Holes and specks are left out. Throws Error where nothing stands out. `used` is given the
/// threshold.
Strokes traceSilhouette(const Image& image, Job& job, const TraceSettings& settings = {},
                        double* used = nullptr);

/// Adds a picture's outlines as a drawing of their own, labelled `name`. Throws Error if their
/// units differ.
void appendTraced(Strokes& all, Strokes more, const QString& name);

} // namespace phasor
