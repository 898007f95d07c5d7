#pragma once

namespace phasor::gpu::gl {

// These have a file of their own because Qt's and libepoxy's OpenGL headers exclude each other.

/// Puts every context in one share group, so that views can draw the worker's textures. Call it
/// before the application is made.
void shareWithWidgets();

/// Whether widgets can draw the textures of this thread's current context.
bool sharesWithWidgets();

} // namespace phasor::gpu::gl
