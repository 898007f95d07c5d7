#pragma once

#include "app/steps/recipe.h"

namespace phasor {

/// Throws Error where the recipe holds a step, a unit or a scope that the data cannot take.
void checkRecipeFits(const Recipe& recipe, const Data& data);

/// Throws Error for a frequency with no unit that only makes sense with one, such as 30 in an
/// image.
void checkBareFrequencies(const Recipe& recipe, const Data& data);

/// Gives bare numbers the data's native unit, so that they mean the same on any other file.
Recipe withExplicitUnits(Recipe recipe, const Sampling& sampling);

} // namespace phasor
