#pragma once

#include "app/measure/signal/spectrum.h"

namespace phasor {

/// The spectrum as the user has asked for it: at the readings' own times, of the envelope,
/// integrated or weighted. `trace` is of `signal`, and `rate` sets the unit of its frequencies.
Spectrum analyse(const Signal& signal, const Trace& trace, double rate, SpectrumOptions options,
                 Job& job, Stretch stretch = {});

/// The segment whose average draws noise as a line, yet leaves the main peaks apart and in view.
/// 0 where there is none.
std::size_t automaticSegmentFor(const Signal& signal, const Trace& trace,
                                const SpectrumOptions& options, Job& job, Stretch stretch);

} // namespace phasor
