#pragma once

#include <cstddef>
#include <memory>

namespace phasor::gpu::gl {

class Context;

enum class Kind { Buffer, Texture, Framebuffer, VertexArray, Program, Query };

/// Owns one OpenGL object. It may be destroyed on any thread, or after its context: from another
/// thread, the object is deleted when the context is next used.
class Handle {
public:
    Handle() = default;
    /// `bytes` count against the device's memory limit; throws DeviceError beyond it.
    Handle(Context& context, Kind kind, std::size_t bytes = 0);
    ~Handle();
    Handle(Handle&& other) noexcept;
    Handle& operator=(Handle&& other) noexcept;

    unsigned id() const { return m_id; }
    std::size_t bytes() const { return m_bytes; }

private:
    std::weak_ptr<Context> m_context;
    Kind m_kind = Kind::Buffer;
    unsigned m_id = 0;
    std::size_t m_bytes = 0;
};

} // namespace phasor::gpu::gl
