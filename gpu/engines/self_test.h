#pragma once

#include "gpu/device.h"

namespace phasor::gpu {

/// Checks an OpenGL engine with an impulse, linearity and a shift, unless it has passed on this
/// driver before. Returns what went wrong, or nothing.
std::string selfTestOnce(Device& device, Engine engine);

} // namespace phasor::gpu
