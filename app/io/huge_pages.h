#pragma once

#include <cstddef>

namespace phasor {

/// Asks for huge pages behind a large buffer that is about to be filled. Faulting in small ones
/// takes longer than reading an uncompressed file.
void preferHugePages(void* buffer, std::size_t bytes);

} // namespace phasor
