#pragma once

#include "app/analysis/job.h"
#include "app/recipe/recipe.h"

namespace phasor {

Strokes filterStrokes(const Recipe& recipe, const Strokes& strokes, Job& job);

} // namespace phasor
