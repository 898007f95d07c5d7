// Runs each OpenGL engine in the caller's own context, on the caller's own buffers.

#include <gpu/plan.h>

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <array>
#include <iostream>

namespace {

/// Stands for however an application gets its context: GLFW, SDL or Qt.
bool makeContext() {
    const auto displayOf = reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(
        eglGetProcAddress("eglGetPlatformDisplayEXT"));
    EGLDisplay display = displayOf(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    const std::array version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    return eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(
               display, EGL_NO_SURFACE, EGL_NO_SURFACE,
               eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data()));
}

} // namespace

int main() {
    using namespace phasor::gpu;
    if (!makeContext())
        return 1;
    // State that the caller happens to leave set must not reach the results.
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 0, 0);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ONE);
    glPixelStorei(GL_PACK_SKIP_PIXELS, 1);
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    glEnable(0); // An error that the caller has not read.

    Device device({.context = ContextSource::Current});
    for (const Engine engine : {Engine::Compute, Engine::Fragment, Engine::Radix2}) {
        std::array<float, 8> values{1, 0, 2, 0, 3, 0, 4, 0};
        GLuint name = 0;
        glGenBuffers(1, &name);
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glBufferData(GL_ARRAY_BUFFER, sizeof values, values.data(), GL_STATIC_COPY);

        Buffer data = Buffer::wrap(device, name);
        Plan(device, {.shape = {4}, .inPlace = true}, engine).execute(data);

        glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof values, values.data());
        glDeleteBuffers(1, &name);
        for (const float value : values)
            std::cout << value + 0.0F << '\n';
    }
}
