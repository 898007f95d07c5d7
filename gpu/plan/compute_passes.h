#pragma once

#include "gpu/device.h"
#include "gpu/plan/pass.h"

namespace phasor::gpu {

/// The compute engine's passes, with their kernels and buffers. Throws Unsupported where the limits
/// leave no way.
std::vector<Pass> planComputePasses(const Problem& problem, const Limits& limits);

/// The panel width from which the C2R problem's first pass reads fastest.
std::size_t computePanel(const Problem& problem, const Limits& limits);

/// The scalars of shared memory that a work group may use.
std::size_t sharedScalars(const Problem& problem, const Limits& limits);

/// The columns that a group of a narrow pass takes, at most.
inline constexpr std::size_t narrowColumns = 2;

/// Gives each of the compute engine's passes its buffers and their views. May add a final copy.
void assignBuffers(const Problem& problem, std::vector<Pass>& passes);

} // namespace phasor::gpu
