#pragma once

#include "app/data/job.h"
#include "app/data/number_array.h"
#include "gpu/transform.h"

#include <optional>

namespace phasor {

struct TransformRequest {
    gpu::Type type = gpu::Type::C2C;
    bool inverse = false;
    bool centred = false;
    std::optional<std::size_t> rank;   ///< How many of the last axes; all by default.
    std::optional<std::size_t> length; ///< The last axis of a C2R result; even by default.
};

/// As NumPy's fftn, ifftn, rfftn and irfftn, in the array's own precision.
NumberArray transformArray(NumberArray array, const TransformRequest& request, Job& job);

} // namespace phasor
