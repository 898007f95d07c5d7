#include "gpu/engines/cpu/host_memory.h"

#include "gpu/plan/view.h"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace phasor::gpu::cpu {

HostMemory::HostMemory(std::size_t bytes) {
    // Column sweeps touch a new small page with every row, so large arrays ask for huge pages.
    constexpr std::size_t hugePage = 2 << 20;
    const bool huge = bytes >= 4 * hugePage;
    const std::size_t unit = huge ? hugePage : alignment;
    const std::size_t rounded = roundUp(bytes + (bytes == 0 ? 1 : 0), unit);
    if (rounded >= bytes)
        m_memory.reset(std::aligned_alloc(unit, rounded));
    if (!m_memory)
        throw std::bad_alloc();
#ifdef __linux__
    if (huge)
        madvise(m_memory.get(), rounded, MADV_HUGEPAGE);
#endif
}

} // namespace phasor::gpu::cpu
