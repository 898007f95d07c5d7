#pragma once

#include "gpu/engines/storage.h"
#include "gpu/gl/handle.h"

namespace phasor::gpu::gl {

std::unique_ptr<Storage> allocateStorage(Context& context, std::size_t bytes);
std::unique_ptr<Storage> borrowStorage(Context& context, unsigned buffer);

} // namespace phasor::gpu::gl
