#pragma once

#include "app/analysis/signal/spectrum.h"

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
/// The peaks of all spectra, strongest first; `channel` is the index of each one's spectrum.
std::vector<SignalPeak> peaksOf(const std::vector<Spectrum>& spectra);

/// Strongest first.
std::vector<SignalPeak> findPeaks(const Signal& signal, const SpectrumOptions& options, Job& job);

} // namespace phasor
