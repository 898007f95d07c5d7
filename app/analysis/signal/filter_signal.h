#pragma once

#include "app/analysis/job.h"
#include "app/recipe/recipe.h"

namespace phasor {

Signal filterSignal(const Recipe& recipe, const Signal& signal, Job& job);

} // namespace phasor
