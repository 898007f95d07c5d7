#pragma once

#include "gpu/engines/executor.h"

namespace phasor::gpu::compute {

std::unique_ptr<Executor> makeExecutor(Device& device, const Job& job);

} // namespace phasor::gpu::compute
