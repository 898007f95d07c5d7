#pragma once

#include "app/steps/recipe.h"

#include <QRect>

namespace phasor {

/// Steps that are done together: one that runs by itself, or neighbours that share a scope and a
/// transform. All of them act, and only their pages and strokes are still theirs: the rest of their
/// scope is the pass's. Places are in the pixels of the pass's input.
using Pass = Recipe;

/// The recipe as passes, of which the last is never a crop. Searches have yet to be done.
std::vector<Pass> passesOf(const Recipe& recipe, const Data& data);

/// Whether a pass changes the values of samples, and not only which there are.
bool changesValues(const Pass& pass);

} // namespace phasor
