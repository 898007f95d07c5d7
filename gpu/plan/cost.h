#pragma once

#include "gpu/plan/problem.h"

namespace phasor::gpu {

/// Rough seconds for one problem from host memory and back. They need only tell which side is
/// clearly cheaper; `phasor bench` shows the real figures.
struct Cost {
    double cpu = 0;
    double gpu = 0; ///< With transfers, on a warm context.

    static constexpr double context = 0.3;
    static constexpr double compile = 0.4;
};

Cost estimateCost(const Problem& problem, int cores);

/// Whether a problem on resident data outweighs the delay of any GPU call.
bool repaysDispatch(const Problem& problem);

} // namespace phasor::gpu
