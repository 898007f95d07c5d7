#pragma once

#include <cstddef>
#include <vector>

namespace phasor::gpu::platform {

inline constexpr std::size_t hugePageBytes = 2 << 20;

constexpr bool deservesHugePages(std::size_t bytes) {
    return bytes >= 4 * hugePageBytes;
}

/// Asks for huge pages behind a buffer that is about to be filled, if it deserves them. Faulting
/// in small ones takes longer than reading an uncompressed file.
void preferHugePages(void* buffer, std::size_t bytes);

/// An empty vector with room for `count` values, on huge pages if it deserves them.
template <class T>
std::vector<T> roomFor(std::size_t count) {
    std::vector<T> values;
    values.reserve(count);
    preferHugePages(values.data(), count * sizeof(T));
    return values;
}

template <class T>
std::vector<T> zeros(std::size_t count) {
    std::vector<T> values = roomFor<T>(count);
    values.resize(count);
    return values;
}

/// Starts fetching the cache line, where the compiler has a way to.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

/// Hands back the pages under part of a read-only file mapping. The part remains readable.
void releaseMappedPages(const void* part, std::size_t bytes);

/// In bytes: the least that the system, a container and `ulimit -v` allow. Infinite where none
/// says.
double freeMemory();

} // namespace phasor::gpu::platform
