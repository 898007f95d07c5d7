#pragma once

#include "gpu/engine.h"
#include "gpu/error.h"
#include "gpu/transform.h"

#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace phasor::gpu {

namespace gl {
class Context;
}
struct DeviceState;

enum class ContextSource {
    Automatic, ///< Qt where a QGuiApplication has a platform with OpenGL, otherwise Egl.
    Qt,        ///< Offscreen, sharing objects with QOpenGLContext::globalShareContext().
    Egl,       ///< An EGL device; needs no display.
    Current,   ///< The caller's own, which must be current during every call and destructor.
};

/// Ceilings on what the engines use. The driver's own limits apply where they are lower.
struct Limits {
    static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

    std::size_t sharedBytes = none;  ///< Shared memory of a work group.
    std::size_t groupThreads = none; ///< Threads of a work group.
    std::size_t groupCount = none;   ///< Work groups along one axis of a dispatch.
    std::size_t textureSize = none;  ///< Either side of a texture.
    std::size_t bufferBytes = none;  ///< One buffer that a shader reads or writes.
    std::size_t memoryBytes = none;  ///< All buffers and textures together.
};

struct DeviceOptions {
    Engine engine = Engine::Auto;
    ContextSource context = ContextSource::Automatic;
    Limits limits;
    /// Keeps program binaries and self-test results in the user's cache folder.
    bool diskCache = true;
    /// Lets Auto pick a software OpenGL, which is far slower than the cpu engine.
    bool allowSoftware = false;
};

struct EngineStatus {
    Engine engine = Engine::Cpu;
    bool available = false;
    std::string renderer; ///< What it runs on.
    std::string reason;   ///< Why it is not available.
};

/// How a transform will be used, which decides where it is cheapest.
enum class Usage {
    Once,     ///< From host memory and back: transfers and set-up count.
    Repeated, ///< From host memory and back, so often that set-up does not count.
    Resident, ///< Many times over, on data that stays where it is.
};

/// Owns an OpenGL context, made when first needed, and the caches that go with it.
///
/// It may be built on one thread (the GUI thread, in a Qt application) and then handed to the one
/// thread that uses and destroys it. Plans must not outlive it.
class Device {
public:
    explicit Device(const DeviceOptions& options = {});
    explicit Device(Engine engine) : Device(DeviceOptions{.engine = engine}) {}
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    /// The engine that work gets unless it names one. A named engine is never replaced by another.
    Engine engine() const;
    void setEngine(Engine engine);

    /// Every engine and whether it works here. Makes the context and runs the self-tests.
    std::vector<EngineStatus> engines();
    /// What Auto gives a large live job. Makes the context.
    Engine liveEngine();
    /// The engine that last ran a transform; Auto before the first.
    Engine lastEngine() const;
    /// Hands over the messages about fallbacks since the last call.
    std::vector<std::string> takeNotices();

    /// The engine to try first for a transform; never Auto.
    Engine choose(const Transform& transform, Usage usage);
    /// Calls `work` with the chosen engine. On Auto, an EngineError from it leaves a notice and
    /// `work` is called again with the next of compute, fragment and cpu.
    void withFallback(const Transform& transform, Usage usage,
                      const std::function<void(Engine)>& work);

    /// Engines poll `isCancelled`, from any thread, and throw Cancelled once it is true.
    void setCancelCheck(std::function<bool()> isCancelled);
    /// Throws Cancelled.
    void checkCancelled() const;

    /// Waits until the GPU has done all that was issued. Throws DeviceError if any of it failed.
    void finish();
    /// Frees the plans and buffers that the one-call functions keep.
    void releaseCaches();

    /// The context, made current. Throws Unsupported where there is no OpenGL 3.3.
    gl::Context& context();
    /// For the library's own use.
    DeviceState& state() { return *m_state; }

private:
    std::unique_ptr<DeviceState> m_state;
};

} // namespace phasor::gpu
