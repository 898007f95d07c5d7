#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace phasor::gpu::cpu {

/// Enough for any vector instruction, and a whole cache line.
inline constexpr std::size_t alignment = 64;

/// Uninitialised, aligned memory. Throws std::bad_alloc.
class HostMemory {
public:
    HostMemory() = default;
    explicit HostMemory(std::size_t bytes);

    template <typename T>
    T* as() const {
        return static_cast<T*>(m_memory.get());
    }

private:
    struct Free {
        std::align_val_t unit;
        void operator()(void* memory) const { ::operator delete(memory, unit); }
    };
    std::unique_ptr<void, Free> m_memory;
};

} // namespace phasor::gpu::cpu
