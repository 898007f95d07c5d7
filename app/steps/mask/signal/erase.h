#pragma once

#include "app/steps/recipe.h"

namespace phasor {

/// How many samples make one of a rectangle's units of time; 0 where the signal has no seconds.
double samplesPerUnit(const Erase& erase, const Signal& signal);

/// Applies a step whose shape is Erase, in place.
void eraseRectangle(Signal& signal, const Step& step, Job& job);

} // namespace phasor
