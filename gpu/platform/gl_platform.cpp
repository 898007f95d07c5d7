#include "gpu/platform/gl_platform.h"

#include <epoxy/gl.h>

namespace phasor::gpu::gl {
namespace {

class CallersPlatform final : public Platform {
public:
    void create() override {
        if (!makeCurrent())
            throw Unsupported("no OpenGL context is current on this thread");
    }
    bool makeCurrent() override { return glGetString(GL_VERSION) != nullptr; }
};

} // namespace

std::unique_ptr<Platform> makePlatform(ContextSource source) {
    if (source == ContextSource::Current)
        return std::make_unique<CallersPlatform>();
    if (source == ContextSource::Qt || (source == ContextSource::Automatic && qtHasOpenGl()))
        return makeQtPlatform();
    return makeEglPlatform();
}

} // namespace phasor::gpu::gl
