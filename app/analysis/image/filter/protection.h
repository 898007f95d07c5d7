#pragma once

#include "app/recipe/recipe.h"
#include "gpu/live/reduce.h"

namespace phasor {

/// The recipe's enabled Protect filters.
std::vector<Filter> protectionsOf(const Recipe& recipe);

/// For each pixel of `area`, how much of the filtering it takes: 0 where it is protected, 1 where
/// it is not. A dab protects in full up to (1 - softness / 2) of its radius.
std::vector<float> filterEffect(const std::vector<Filter>& protections,
                                const gpu::live::Area& area);

} // namespace phasor
