#pragma once

#include "app/analysis/signal/trace.h"
#include "app/data/progress.h"

namespace phasor {

struct HarmonicFit {
    double cyclesPerSample = 0;
    std::vector<double> powers;  ///< mean squares, the fundamental's first
    std::vector<float> residual; ///< what the fit leaves
    double noise = 0;            ///< the variance of the noise behind that
};

/// Fits a constant and up to `harmonics` harmonics to a real trace by least squares, at the best
/// frequency within a third of a bin of `guess`, which is in cycles per sample. Those past
/// Nyquist fold back, and are left out where they land on another.
HarmonicFit fitHarmonics(const Trace& trace, Stretch stretch, double guess, int harmonics,
                         const Progress& progress);

} // namespace phasor
