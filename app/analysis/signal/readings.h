#pragma once

#include "app/analysis/signal/delay.h"
#include "app/analysis/signal/envelope.h"
#include "app/analysis/signal/tone_purity.h"

#include <complex>

namespace phasor {

/// What a meter would say of a stretch of one trace.
struct Readings {
    std::complex<double> mean;
    double acRms = 0;  ///< about the mean
    Extremes extremes; ///< of the magnitude, for a complex trace

    /// The greatest distance from the mean, over `acRms`. NaN for a constant, as is the next.
    double crestFactor = std::nan("");
    double kurtosis = std::nan(""); ///< 3 for Gaussian noise, or 2 if it is complex
    /// What the rest was measured on: the stretch, or the middle of a long one.
    Stretch analysed;
    std::optional<TonePurity> distortion;
    std::vector<std::optional<Delay>> delays; ///< of each other trace after this one
};

Readings takeReadings(const Trace& trace, const std::vector<Trace>& others, double rate,
                      Stretch stretch, Job& job);

} // namespace phasor
