#pragma once

#include "app/measure/signal/noise_floor.h"
#include "app/steps/denoise/denoise.h"

namespace phasor {

/// What Denoise takes from one channel.
struct NoiseModel {
    NoiseFloor floor; ///< its frame length, stretches and swells; no stretches if there is no noise
    /// By bin of such a frame, the variance of white noise that would be as strong there.
    std::vector<double> variances;
    std::shared_ptr<const NoiseModel> rumble; ///< which needs longer frames, and goes first
    /// The share of the noise's amplitude that stays. The ear hears an even floor under what chance
    /// lets through, where it would hear twittering over silence.
    float kept = 0;

    bool exists() const { return rumble || !floor.stretches.empty(); }
};

NoiseModel foundNoise(const NoiseFloor& floor, const Signal& signal, std::size_t channel, Job& job);
/// Throws Error if `learnt` is damaged.
NoiseModel learntNoise(const Denoise& learnt, const Signal& signal, std::size_t channel, Job& job);

/// Measures a stretch that holds nothing but noise. Throws Error if it is too short.
Denoise learnNoise(const Signal& signal, Stretch stretch, Job& job);

/// Attenuates each bin of the short-time spectrum by how much of its neighbourhood's power is
/// noise, in place. `strength` multiplies the noise's amplitude.
void denoiseChannel(Channel& channel, const NoiseModel& noise, double strength, Job& job);

} // namespace phasor
