#pragma once

#include "app/data/strokes.h"

namespace phasor {

/// Brings pressures in a tablet's own counts to the range 0 to 1, taking full scale to be the next
/// 2^n - 1. Pressures already in that range stay as they are.
void normalisePressure(Strokes& drawing);

/// Refuses positions that are not finite, or so far out that their squares would not be.
void checkCoordinates(const Stroke& stroke);

} // namespace phasor
