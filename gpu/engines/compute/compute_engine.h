#pragma once

#include "gpu/engines/executor.h"
#include "gpu/plan/compute_passes.h"

namespace phasor::gpu::compute {

std::unique_ptr<Executor> makeExecutor(Device& device, const Job& job,
                                       const std::vector<Pass>& passes);

} // namespace phasor::gpu::compute
