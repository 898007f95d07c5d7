#pragma once

#include "app/analysis/image/plane.h"
#include "app/data/progress.h"

namespace phasor {

/// Follows gpu/denoise/method.h on all cores. `result` is `noisy` without its margin.
void filterBlocks(Plane noisy, Plane result, const Progress& progress);

} // namespace phasor
