#include "gpu/engines/cpu/host_memory.h"

#include "gpu/plan/view.h"
#include "gpu/platform/memory.h"

#include <new>

namespace phasor::gpu::cpu {

HostMemory::HostMemory(std::size_t bytes) {
    // Column sweeps touch a new small page with every row, so large arrays ask for huge pages.
    const std::size_t unit =
        platform::deservesHugePages(bytes) ? platform::hugePageBytes : alignment;
    const std::size_t rounded = roundUp(bytes + (bytes == 0 ? 1 : 0), unit);
    if (rounded < bytes)
        throw std::bad_alloc();
    m_memory = {::operator new (rounded, std::align_val_t{unit}), Free{std::align_val_t{unit}}};
    platform::preferHugePages(m_memory.get(), rounded);
}

} // namespace phasor::gpu::cpu
