#pragma once

#include "app/analysis/signal/trace.h"

namespace phasor {

/// Whether tapering segments that start every `hop` samples would weigh the bursts and blows of a
/// stretch at under half, or over twice, their share of its power.
bool taperMisweighsTransient(const Trace& trace, Stretch stretch, const std::vector<double>& taper,
                             std::size_t hop);

} // namespace phasor
