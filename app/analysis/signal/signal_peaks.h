#pragma once

#include "app/analysis/job.h"
#include "app/analysis/spectrum_options.h"
#include "app/data/signal.h"

namespace phasor {

struct SignalPeak {
    double frequency = 0; ///< in the native unit, between bins
    double amplitude = 0; ///< a cosine of amplitude 20 reads 20
    int channel = 0;
};

/// Strongest first.
std::vector<SignalPeak> findPeaks(const Signal& signal, const SpectrumOptions& options, Job& job);

} // namespace phasor
