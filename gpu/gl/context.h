#pragma once

#include "gpu/gl/disk_cache.h"
#include "gpu/gl/handle.h"
#include "gpu/gl/pacer.h"
#include "gpu/platform/gl_platform.h"

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

namespace phasor::gpu::gl {

class Program;

struct ContextInfo {
    std::string renderer;
    std::string version;
    bool hasCompute = false;
    bool hasBinaries = false;
    bool reportsResets = false;
    bool isSoftware = false;
    Limits limits;                ///< The lower of the driver's and the caller's.
    std::size_t bufferTexels = 0; ///< The most that a buffer texture can reach.
};

/// An OpenGL context and what is kept with it. Device::context() gives it, made current.
/// This header includes none of OpenGL's: call OpenGL through <epoxy/gl.h>.
class Context : public std::enable_shared_from_this<Context> {
public:
    Context(std::unique_ptr<Platform> platform, const DeviceOptions& options);
    ~Context();

    const ContextInfo& info() const { return m_info; }
    const DiskCache& diskCache() const { return m_diskCache; }
    bool isLost() const { return m_lost; }
    Pacer& pacer() { return m_pacer; }

    /// Throws DeviceError once the context is lost.
    void makeCurrent();
    /// Throws DeviceError, naming `doing`, if OpenGL has reported an error since the last check.
    void check(const std::string& doing);
    /// Waits for the GPU, then checks.
    void finish();

    /// Programs by source text, for program.h.
    std::map<std::string, std::shared_ptr<const Program>>& programs() { return m_programs; }
    /// Counts programs that were compiled from source, not found in a cache.
    std::size_t compiledPrograms = 0;

    /// An object that lasts as long as the context, one of each kind: the empty vertex array and
    /// the framebuffer of full-screen passes, and the staging buffer of reads.
    unsigned shared(Kind kind);

private:
    friend class Handle;
    unsigned create(Kind kind, std::size_t bytes);
    void release(Kind kind, unsigned id, std::size_t bytes) noexcept;
    void deleteReleased() noexcept;

    std::unique_ptr<Platform> m_platform;
    ContextInfo m_info;
    DiskCache m_diskCache;
    Pacer m_pacer;
    std::thread::id m_thread = std::this_thread::get_id();
    bool m_lost = false;
    std::atomic_size_t m_allocated = 0;
    std::mutex m_mutex;
    std::vector<std::pair<Kind, unsigned>> m_released;
    std::map<std::string, std::shared_ptr<const Program>> m_programs;
    std::map<Kind, Handle> m_shared;
};

/// Whether a GL_RENDERER string names a driver that runs on the processor.
bool isSoftwareRenderer(const std::string& renderer);

/// "12 MiB", for messages.
std::string mebibytes(std::size_t bytes);

} // namespace phasor::gpu::gl
