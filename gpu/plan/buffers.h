#pragma once

#include "gpu/plan/pass.h"

namespace phasor::gpu {

/// The columns that a group of a narrow pass takes, at most.
inline constexpr std::size_t narrowColumns = 2;

/// Gives each of the compute engine's passes its buffers and their views. May add a final copy.
void assignBuffers(const Job& job, std::vector<Pass>& passes);

} // namespace phasor::gpu
