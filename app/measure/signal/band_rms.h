#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

namespace phasor {

/// The RMS that a stretch has, about its mean, after an ideal filter from `low` to `high` cycles
/// per sample, which are signed for a complex trace. No window is involved: a taper would weigh
/// the samples unevenly, and without one a strong tone would leak in from outside the band.
double measureBandRms(const Trace& trace, Stretch stretch, double low, double high, Job& job);

} // namespace phasor
