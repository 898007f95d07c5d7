#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace phasor::gpu {

/// What stands behind a Buffer. Ranges have been checked.
class Storage {
public:
    virtual ~Storage() = default;
    virtual std::size_t bytes() const = 0;
    virtual unsigned glBuffer() const { return 0; }
    virtual void* address() const { return nullptr; }
    virtual void write(std::span<const std::byte> source, std::size_t offset) = 0;
    virtual void read(std::span<std::byte> target, std::size_t offset) const = 0;
};

} // namespace phasor::gpu
