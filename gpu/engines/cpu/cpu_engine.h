#pragma once

#include "gpu/engines/cpu/sweeps.h"
#include "gpu/engines/executor.h"

namespace phasor::gpu::cpu {

std::unique_ptr<Executor> makeExecutor(const Device& device, const Problem& problem);

/// Transforms, multiplies and inverts `plane`, which has the size of the R2C problem `forward`.
void filterInPlace(const Device& device, const Problem& forward, float* plane,
                   const GainFunction& gain);

} // namespace phasor::gpu::cpu
