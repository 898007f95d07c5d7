#pragma once

namespace phasor::gpu::platform {

/// Lets other threads go before this one, and before those that it starts, where the system allows.
void lowerThreadPriority();

} // namespace phasor::gpu::platform
