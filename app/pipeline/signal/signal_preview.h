#pragma once

#include "app/pipeline/signal/live_signal.h"

namespace phasor {

/// A stand-in for part of a long result, while that is being made.
struct SignalPreview {
    SharedTraces traces;
    std::size_t first = 0; ///< the sample at which it starts
    double step = 1;       ///< the samples from each of its values to the next
};

/// Of `view`, in a time that does not grow with the signal. A short view is filtered with what lies
/// around it. A long one gets the original's outline, scaled by what the masks leave of excerpts.
/// None unless the last pass is of masks alone, and the passes before it have been run.
std::optional<SignalPreview> previewOf(Pipeline& pipeline, const Recipe& recipe,
                                       const SignalTraces& original, Stretch view, Job& job);

} // namespace phasor
