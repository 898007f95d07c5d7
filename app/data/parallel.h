#pragma once

#include "gpu/parallel.h"

namespace phasor {

using gpu::parallelFor;

} // namespace phasor
