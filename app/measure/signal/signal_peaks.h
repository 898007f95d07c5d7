#pragma once

#include "app/measure/signal/spectrum.h"

namespace phasor {

struct SignalPeak {
    double frequency = 0; ///< in the native unit, between bins
    double amplitude = 0; ///< a cosine of amplitude 20 reads 20
    int channel = 0;
    bool isSteady = false; ///< one tone that lasts, and not a resonance or a burst
};

/// The peaks of one spectrum, strongest first, leaving out the side lobes of stronger ones and all
/// that noise could explain.
std::vector<SignalPeak> peaksOf(const Spectrum& spectrum, std::size_t limit = 20);

} // namespace phasor
