#pragma once

#include "app/analysis/job.h"
#include "app/recipe/recipe.h"

namespace phasor {

/// The filters that remove mains hum and its harmonics; none when there is no hum.
std::vector<Filter> findHum(const Signal& signal, Job& job);

} // namespace phasor
