#pragma once

#include "app/recipe/recipe.h"

#include <functional>

namespace phasor {

/// Calls `body` on every frequency that the filter uses.
void forEachFrequency(Filter& filter, const std::function<void(Frequency&)>& body);

/// Gives bare numbers the data's native unit, so that they mean the same on any other file.
Recipe withExplicitUnits(Recipe recipe, const Sampling& sampling);

} // namespace phasor
