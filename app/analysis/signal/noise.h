#pragma once

#include "app/analysis/job.h"
#include "app/analysis/signal/noise_floor.h"
#include "app/analysis/signal/trace.h"
#include "app/recipe/signal_recipe.h"

namespace phasor {

/// What Denoise takes from one channel.
struct NoiseModel {
    NoiseFloor floor; ///< its frame length, stretches and swells; no stretches if there is no noise
    /// By bin of such a frame, the variance of white noise that would be as strong there.
    std::vector<double> variances;
};

NoiseModel foundNoise(const NoiseFloor& floor, int parts);
/// Throws Error if `learnt` is damaged.
NoiseModel learntNoise(const SignalSettings& learnt, const Signal& signal, std::size_t channel,
                       Job& job);

/// Measures a stretch that holds nothing but noise. Throws Error if it is too short.
SignalSettings learnNoise(const Signal& signal, Stretch stretch, Job& job);

} // namespace phasor
