#pragma once

#include "app/steps/recipe.h"

namespace phasor {

/// The index of the low-pass that a stroke goes by; the count of the steps if there is none.
std::size_t lowPassOf(const Recipe& recipe, int stroke);

/// The index of a low-pass for just these strokes, which are numbered from 1, or for all that have
/// none of their own if the list is empty. If there is none, it is made like that of `model`.
std::size_t lowPassFor(Recipe& recipe, const std::vector<double>& strokes, int model);

} // namespace phasor
