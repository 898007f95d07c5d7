#pragma once

#include "gpu/plan/compute_passes.h"
#include "gpu/plan/twiddles.h"

namespace phasor::gpu::compute {

struct PassShader {
    std::string text; ///< For gl::computeProgram().
    Table table;      ///< All the constants that it reads from memory.
};

/// Writes a pass as compute/pass.glsl and a main() with every stage unrolled. Named values are the
/// one form that all drivers keep in registers.
PassShader writePassShader(const Problem& problem, const Pass& pass, const Limits& limits);

} // namespace phasor::gpu::compute
