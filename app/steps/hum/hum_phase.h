#pragma once

#include "app/steps/hum/hum_frames.h"

namespace phasor {

/// A harmonic's slowly changing amplitude, as a mean in which the quietest frames count most.
struct SlowAmplitude {
    SlowAmplitude(const Eigen::ArrayXcd& values, const Eigen::ArrayXd& floor, Eigen::Index reach);

    Eigen::ArrayXcd mean;
    Eigen::ArrayXd variance; ///< of that mean
    Eigen::ArrayXd weights;  ///< of the frames: one over the power of all else in them
};

/// Corrects a rough track from all harmonics together, admitting ever more of them.
Eigen::ArrayXd refinedTrack(const HumFrames& frames, Eigen::ArrayXd track, int harmonics, Job& job);

} // namespace phasor
