#include "gpu/platform/gl_platform.h"

#if __has_include(<epoxy/egl.h>)

#include <epoxy/egl.h>

#include <algorithm>
#include <array>
#include <vector>

namespace phasor::gpu::gl {
namespace {

/// Hardware first.
std::vector<EGLDeviceEXT> eglDevices() {
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        return {};
    // libepoxy looks for these on the current display, and there is none yet.
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto describe = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(
        eglGetProcAddress("eglQueryDeviceStringEXT"));
    std::vector<EGLDeviceEXT> devices(32);
    EGLint count = 0;
    if (!query || !describe || !query(static_cast<EGLint>(devices.size()), devices.data(), &count))
        return {};
    devices.resize(count);
    std::stable_partition(devices.begin(), devices.end(), [&](EGLDeviceEXT device) {
        const char* extensions = describe(device, EGL_EXTENSIONS);
        return !extensions || !epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
    });
    return devices;
}

class EglPlatform final : public Platform {
public:
    /// The display stays initialised: it is one per process, and other contexts may be using it.
    ~EglPlatform() override { destroy(); }

    void create() override {
        for (EGLDeviceEXT device : eglDevices())
            if (createOn(device))
                return;
        throw Unsupported("no EGL device offers OpenGL 3.3");
    }

    bool makeCurrent() override {
        return eglGetCurrentContext() == m_context ||
               eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context);
    }

private:
    bool createOn(EGLDeviceEXT device) {
        const auto displayOf = reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(
            eglGetProcAddress("eglGetPlatformDisplayEXT"));
        m_display = displayOf(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (m_display == EGL_NO_DISPLAY || !eglInitialize(m_display, nullptr, nullptr) ||
            !eglBindAPI(EGL_OPENGL_API))
            return false;
        const std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                EGL_OPENGL_BIT, EGL_NONE};
        EGLConfig config = nullptr;
        EGLint count = 0;
        if (!eglChooseConfig(m_display, wanted.data(), &config, 1, &count) || count == 0)
            return false;
        for (const int major : {4, 3})
            for (const bool reportResets : {true, false})
                if (createContext(config, major, reportResets))
                    return true;
        return false;
    }

    bool createContext(EGLConfig config, int major, bool reportResets) {
        std::vector<EGLint> attributes{
            EGL_CONTEXT_MAJOR_VERSION,       major,
            EGL_CONTEXT_MINOR_VERSION,       3,
            EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT};
        if (reportResets)
            attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                                 EGL_LOSE_CONTEXT_ON_RESET});
        attributes.push_back(EGL_NONE);
        destroy();
        m_context = eglCreateContext(m_display, config, EGL_NO_CONTEXT, attributes.data());
        return m_context != EGL_NO_CONTEXT && makeCurrent();
    }

    void destroy() {
        if (m_context == EGL_NO_CONTEXT)
            return;
        if (eglGetCurrentContext() == m_context)
            eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(m_display, m_context);
        m_context = EGL_NO_CONTEXT;
    }

    EGLDisplay m_display = EGL_NO_DISPLAY;
    EGLContext m_context = EGL_NO_CONTEXT;
};

} // namespace

std::unique_ptr<Platform> makeEglPlatform() {
    return std::make_unique<EglPlatform>();
}

} // namespace phasor::gpu::gl

#else

namespace phasor::gpu::gl {
namespace {

class MissingEgl final : public Platform {
public:
    void create() override {
        throw Unsupported("this system has no EGL, so OpenGL needs a display");
    }
    bool makeCurrent() override { return false; }
};

} // namespace

std::unique_ptr<Platform> makeEglPlatform() {
    return std::make_unique<MissingEgl>();
}

} // namespace phasor::gpu::gl

#endif
