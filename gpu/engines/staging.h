#pragma once

#include "gpu/buffer.h"
#include "gpu/device.h"

namespace phasor::gpu {

/// Throws InvalidArgument, naming the buffer's role.
void requireBytes(const Buffer& buffer, std::size_t bytes, const char* role);

/// Stands in for a buffer that is not where an engine works. Keeps its memory for the next call.
class Staging {
public:
    Staging(Device& device, Engine engine, std::size_t bytes)
        : m_device(device), m_engine(engine), m_bytes(bytes) {}

    /// `buffer` itself if the engine can use it, otherwise a copy.
    const Buffer& read(const Buffer& buffer);
    /// The same for a buffer that will be written, and copied only if `keepContents`.
    Buffer& write(Buffer& buffer, bool keepContents);
    /// Copies what was written back to `buffer`.
    void commit(Buffer& buffer) const;

private:
    bool suits(const Buffer& buffer) const { return buffer.onHost() != usesOpenGl(m_engine); }
    Buffer& standIn();
    void copy(const Buffer& from, Buffer& to) const;

    Device& m_device;
    Engine m_engine;
    std::size_t m_bytes;
    Buffer m_buffer;
};

/// Wraps memory that will only be read.
inline Buffer wrapForReading(std::span<const std::byte> memory) {
    return Buffer::wrap({const_cast<std::byte*>(memory.data()), memory.size()});
}

} // namespace phasor::gpu
