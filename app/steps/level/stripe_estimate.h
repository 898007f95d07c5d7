#pragma once

#include "app/data/progress.h"
#include "app/steps/level/stripe_field.h"

namespace phasor {

/// One row: each column's level above that of all, as the picture's floor gives it.
Raster columnLevels(const StripeField& field);

/// The part of those levels that distant stretches of a column agree on, which is not the
/// picture's own. With `shortest`, stripes that are only so many pixels long are followed too.
Raster stripesIn(const StripeField& field, int shortest, const Progress& progress);

/// Whether the stripes grow with the light, as shadows do.
bool stripesAreShadows(const Raster& picture);

/// Whether a measurement is a flat floor but for a few single lines, which lie far off from end to
/// end: columns, or `sideways` rows.
bool hasBadLines(const Raster& picture, bool sideways);

/// What speaks for stripes that run from top to bottom.
struct StripeEvidence {
    double agreement = 0; ///< the correlation between distant stretches, over most of the picture
    double size = 0;      ///< their standard deviation, in the field's values
    double tail = 0;      ///< the 90th percentile of their sizes over the median: 2.4 if random
    /// The picture is a flat floor with things on it, so that columnLevels() takes none of its own.
    bool onFloor = false;
};

/// For each of the narrower widths, which double from one pixel.
std::vector<StripeEvidence> evidenceOfStripes(const StripeField& field);

} // namespace phasor
