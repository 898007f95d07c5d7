#pragma once

#include "app/analysis/job.h"
#include "app/analysis/signal/trace.h"
#include "app/recipe/signal_recipe.h"

namespace phasor {

/// The frame length that Denoise works in, and each channel's noise by bin of such a frame, as
/// the variance of white noise that would be as strong there.
struct NoiseModel {
    std::size_t frameLength = 0;
    std::vector<std::vector<double>> variances;
};

/// Takes the noise from `learnt` where it holds any, and otherwise estimates it.
NoiseModel modelNoise(const Signal& signal, const SignalSettings& learnt, Job& job);

/// Measures a stretch that holds nothing but noise. Throws Error if it is too short.
SignalSettings learnNoise(const Signal& signal, Stretch stretch, Job& job);

} // namespace phasor
