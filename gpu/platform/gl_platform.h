#pragma once

#include "gpu/device.h"

#include <memory>

namespace phasor::gpu::gl {

/// A window system's side of a context. Building one is cheap; create() does the work.
class Platform {
public:
    virtual ~Platform() = default;
    /// Makes an OpenGL 3.3 core context, or newer, current. Throws Unsupported.
    virtual void create() = 0;
    virtual bool makeCurrent() = 0;
};

std::unique_ptr<Platform> makePlatform(ContextSource source);

// Qt's and libepoxy's OpenGL headers exclude each other, hence a file each.
bool qtHasOpenGl();
std::unique_ptr<Platform> makeQtPlatform();
std::unique_ptr<Platform> makeEglPlatform();

} // namespace phasor::gpu::gl
