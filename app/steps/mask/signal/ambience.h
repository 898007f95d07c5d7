#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

namespace phasor {

/// The power that the `bins` of a Hann frame would have during `hole` with nothing going on: that
/// of the quietest frames around it, less any tone. It is never more than the hole holds.
std::vector<double> ambientPower(const Trace& trace, std::size_t frameLength, Stretch hole,
                                 Stretch bins, Job& job);

} // namespace phasor
