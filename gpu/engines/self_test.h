#pragma once

#include "gpu/device.h"

#include <complex>

namespace phasor::gpu {

using SelfTestValues = std::vector<std::complex<float>>;

/// Checks a forward transform with an impulse, linearity and a shift. Returns what went wrong, or
/// nothing.
std::string selfTest(std::size_t length,
                     const std::function<SelfTestValues(const SelfTestValues&)>& spectrumOf);

/// The same for an OpenGL engine, unless it has passed on this driver before.
std::string selfTestOnce(Device& device, Engine engine);

} // namespace phasor::gpu
