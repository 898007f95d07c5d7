#pragma once

#include "app/steps/mask/strokes/stroke_path.h"

namespace phasor {

/// The wobble of a hand, found in a curve's shape alone, so that it does not matter how the curve
/// is stored. It is of one small size all along, wanders no further at a larger scale, and does not
/// repeat.
struct Shake {
    double size = 0;  ///< a standard deviation; 0 for none
    double cells = 1; ///< how many independent wobbles the stroke holds

    /// `path` goes by arc length.
    static Shake of(const StrokePath& path);
    /// All that a hand strays from a line or a gentle bow, if it does so often and irregularly.
    static Shake ofLine(const StrokePath& path, bool byPen);
};

} // namespace phasor
