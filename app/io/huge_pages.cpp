#include "app/io/huge_pages.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace phasor {

void preferHugePages([[maybe_unused]] void* buffer, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t hugePage = 2 << 20;
    if (bytes >= 8 * hugePage && std::align(hugePage, hugePage, buffer, bytes) != nullptr)
        madvise(buffer, bytes / hugePage * hugePage, MADV_HUGEPAGE);
#endif
}

} // namespace phasor
