#pragma once

#include "app/analysis/job.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// How many samples make one of a rectangle's units of time; 0 where the signal has no seconds.
double samplesPerUnit(const Erase& erase, const Signal& signal);

/// Applies a filter whose shape is Erase, in place.
void eraseRectangle(Signal& signal, const Filter& filter, Job& job);

} // namespace phasor
