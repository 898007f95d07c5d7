#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

namespace phasor {

struct Delay {
    double samples = 0;     ///< positive where the second trace comes later
    double correlation = 0; ///< from -1 to 1; negative where one is the other upside down
};

/// The lag of the strongest cross-correlation of two traces' real parts, between samples.
/// Gives nothing unless they are more alike there than unrelated traces can be by chance.
std::optional<Delay> measureDelay(const Trace& first, const Trace& second, Job& job,
                                  Stretch stretch = {});

} // namespace phasor
