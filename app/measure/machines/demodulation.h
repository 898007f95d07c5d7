#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

namespace phasor {

/// In cycles per sample, signed for a complex trace.
struct Passband {
    double low = 0;
    double high = 0.5;
};

/// The band in which blows repeat most clearly, as when a fault strikes a resonance. All
/// frequencies where there is none.
Passband pickEnvelopeBand(const Trace& trace, Stretch stretch, Job& job);

/// The magnitude of the band's analytic signal, at each sample of the stretch.
Channel envelopeOf(const Trace& trace, Stretch stretch, Passband band, Job& job);

} // namespace phasor
