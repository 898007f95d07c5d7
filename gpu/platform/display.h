#pragma once

namespace phasor::gpu::platform {

/// Whether a window has somewhere to open. It can be asked before there is an application.
bool hasDisplay();

} // namespace phasor::gpu::platform
