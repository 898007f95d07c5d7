#pragma once

#include "app/measure/signal/spectrum.h"
#include "app/measure/uneven/observations.h"

namespace phasor {

/// The spectrum and the peaks of observations, which are those of `trace` over `stretch`.
Spectrum measureUneven(const Observations& seen, const Trace& trace, Stretch stretch, double rate,
                       const SpectrumOptions& options, Job& job);

} // namespace phasor
