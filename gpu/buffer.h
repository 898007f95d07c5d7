#pragma once

#include "gpu/engine.h"

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace phasor::gpu {

class Device;
class Storage;

/// Bytes that stay where an engine works: in an OpenGL buffer object, or in host memory for cpu.
/// It may be destroyed on any thread.
class Buffer {
public:
    Buffer();
    /// Uninitialised memory for `engine`, which cannot be Auto.
    Buffer(Device& device, Engine engine, std::size_t bytes);
    ~Buffer();
    Buffer(Buffer&&) noexcept;
    Buffer& operator=(Buffer&&) noexcept;

    /// Uses the caller's memory, which must outlive the Buffer, with no copy.
    static Buffer wrap(std::span<std::byte> memory);
    /// Uses the caller's OpenGL buffer object, which stays the caller's to delete.
    static Buffer wrap(Device& device, unsigned glBuffer);

    std::size_t bytes() const;
    bool onHost() const { return glBuffer() == 0; }
    /// The name of the OpenGL buffer object; 0 on the host.
    unsigned glBuffer() const;

    /// The memory of a host buffer; empty for an OpenGL one.
    template <typename T = std::byte>
    std::span<T> host() {
        return {static_cast<T*>(address()), onHost() ? bytes() / sizeof(T) : 0};
    }
    template <typename T = std::byte>
    std::span<const T> host() const {
        return {static_cast<const T*>(address()), onHost() ? bytes() / sizeof(T) : 0};
    }

    /// Copy from or to any contiguous range. `offset` is in bytes. Reading waits for the GPU.
    template <typename Range>
    void write(const Range& values, std::size_t offset = 0) {
        writeBytes(std::as_bytes(std::span(values)), offset);
    }
    template <typename Range>
    void read(Range&& values, std::size_t offset = 0) const {
        readBytes(std::as_writable_bytes(std::span(values)), offset);
    }
    template <typename T>
    std::vector<T> toVector() const {
        std::vector<T> values(bytes() / sizeof(T));
        read(values);
        return values;
    }

private:
    void* address() const;
    void writeBytes(std::span<const std::byte> source, std::size_t offset);
    void readBytes(std::span<std::byte> target, std::size_t offset) const;

    std::unique_ptr<Storage> m_storage;
};

} // namespace phasor::gpu
