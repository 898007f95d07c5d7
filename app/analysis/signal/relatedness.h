#pragma once

#include "app/analysis/job.h"

#include <span>

namespace phasor {

/// Whether `late` follows `early`, `lag` samples on, more closely than the best of all lags would
/// by chance. `correlation` is theirs at that lag. Two drifts always correlate somewhere, so it is
/// their changes that have to agree, unless they share a tone.
bool areRelated(std::span<const float> early, std::span<const float> late, std::ptrdiff_t lag,
                double correlation, Job& job);

} // namespace phasor
