#pragma once

#include "app/data/job.h"
#include "app/steps/mask/signal/signal_gain.h"

#include <span>

namespace phasor {

// A narrow notch rings for as long as a record lasts, so it cannot be cut into blocks. A low one
// can be found at a fraction of the rate instead, in as small a fraction of the memory.

/// How many times lower a rate suffices; 1 where there is little to gain.
std::size_t decimationFor(const SignalGain& gain);

/// `margin` is in samples, as for filterSamples().
void removeLowNotches(std::span<float> samples, const SignalGain& gain, double rate, double margin,
                      Job& job);

} // namespace phasor
