#pragma once

#include "app/analysis/signal/spectrum.h"

namespace phasor {

struct SignalPeak {
    double frequency = 0; ///< in the native unit, between bins
    double amplitude = 0; ///< a cosine of amplitude 20 reads 20
    int channel = 0;
};

struct PeakSearch {
    std::size_t limit = 20;
    /// How many times the median of its surroundings a peak must be. The highest always counts.
    double prominence = 3.5;
    /// This many may instead tower over the whole spectrum, as the crests of one broad hump do.
    std::size_t leaders = 5;
};

/// The peaks of one spectrum, strongest first, leaving out the side lobes of stronger ones.
std::vector<SignalPeak> peaksOf(const Spectrum& spectrum, const PeakSearch& search = {});

/// The peaks of all spectra, strongest first; `channel` is the index of each one's spectrum.
std::vector<SignalPeak> peaksOf(const std::vector<Spectrum>& spectra);

/// Strongest first.
std::vector<SignalPeak> findPeaks(const Signal& signal, const SpectrumOptions& options, Job& job);

} // namespace phasor
