#pragma once

#include "gpu/fft.h"

namespace phasor::gpu {

/// One pass of the radix2 engine, and the texture that it drew.
struct Radix2Pass {
    enum class Kind { Load, Reorder, Butterfly, Centre };

    Kind kind = Kind::Load;
    int axis = 0;         ///< 0 along rows, 1 along columns
    std::size_t span = 0; ///< the points of each transform that a butterfly pass finishes
    std::vector<Complex> values;
};

/// Runs a centred forward transform of a square on the radix2 engine, and reads back every pass.
/// `side` is a power of two. Throws EngineError.
std::vector<Radix2Pass> traceRadix2(Device& device, std::span<const Complex> square,
                                    std::size_t side);

} // namespace phasor::gpu
