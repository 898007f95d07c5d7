#pragma once

#include "app/recipe/recipe.h"

namespace phasor {

/// What the window starts with: an automatic low-pass. Its cut-off, once set by hand, is a length,
/// so that short and long strokes are treated alike.
Recipe startingRecipe(const Strokes& strokes);

} // namespace phasor
