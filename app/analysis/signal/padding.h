#pragma once

#include "app/analysis/signal/trace.h"

namespace phasor {

/// A way to part a record into what was recorded and padding, such as silence or dither.
struct Unpadded {
    std::vector<Stretch> stretches;
    double paddingVariance = 0; ///< the most that any of the padding has
};

/// One for each sheer step in loudness, the loudest padding first. The quiet side of a step may
/// as well be the pauses of the signal: only its noise can tell.
std::vector<Unpadded> waysToUnpad(const Trace& trace);

} // namespace phasor
