#pragma once

namespace phasor::gpu::live {

/// Whether widgets can draw the textures of this thread's current context.
/// It has a file of its own because Qt's and libepoxy's OpenGL headers exclude each other.
bool sharesWithWidgets();

} // namespace phasor::gpu::live
