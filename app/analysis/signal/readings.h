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

    /// What the rest was measured on: the stretch, or the middle of a long one.
    Stretch analysed;
    std::optional<TonePurity> distortion;
    std::vector<std::optional<Delay>> delays; ///< of each other trace after this one
};

Readings takeReadings(const Trace& trace, const std::vector<Trace>& others, double rate,
                      Stretch stretch, Job& job);

/// Both are NaN for a constant.
struct Peakedness {
    double crestFactor = std::nan(""); ///< the greatest distance from the mean, over the AC RMS
    double kurtosis = std::nan("");    ///< 3 for Gaussian noise, or 2 if it is complex
};

/// Of a whole trace, given its readings.
Peakedness peakednessOf(const Trace& trace, const Readings& readings);

} // namespace phasor
