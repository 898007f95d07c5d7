#pragma once

#include "gpu/device.h"
#include "gpu/plan/pass.h"

namespace phasor::gpu {

struct Tuning {
    std::size_t largestRadix = 16;
    std::size_t groupPoints = 8192;
    std::size_t groupThreads = 256;
    std::size_t fewestColumns = 4;
    std::size_t wantedColumns = 16;
    std::size_t fewestSplitLines = 8;
    std::size_t panel = 0;
    std::size_t panelRows = 1;
    bool reuseOutput = true;
    bool zigzag = false;
};

/// Throws Unsupported where the limits leave no way.
std::vector<Pass> planPasses(const Job& job, const Limits& limits, const Tuning& tuning = {});

} // namespace phasor::gpu
