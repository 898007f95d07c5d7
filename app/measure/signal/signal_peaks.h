#pragma once

#include "app/measure/signal/spectrum.h"

namespace phasor {

/// The peaks of one spectrum, strongest first, leaving out the side lobes of stronger ones and all
/// that noise could explain.
std::vector<SignalPeak> peaksOf(const Spectrum& spectrum, std::size_t limit = 20);

/// The bins that top their neighbours, highest first.
std::vector<std::size_t> localMaxima(const Spectrum& spectrum, std::size_t limit);

} // namespace phasor
