#pragma once

#include "gpu/device.h"
#include "gpu/plan/pass.h"

namespace phasor::gpu {

/// The compute engine's passes, with their kernels and buffers. Throws Unsupported where the limits
/// leave no way.
std::vector<Pass> planComputePasses(const Job& job, const Limits& limits);

/// The panel width from which the C2R job's first pass reads fastest.
std::size_t computePanel(const Job& job, const Limits& limits);

/// The scalars of shared memory that a work group may use.
std::size_t sharedScalars(const Job& job, const Limits& limits);

} // namespace phasor::gpu
