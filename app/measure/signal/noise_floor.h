#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

namespace phasor {

/// The noise that can be shown to be in a channel: random, lasting and broad, and lying under
/// something else. It errs low, since noise that is left costs less than signal that is taken.
struct NoiseFloor {
    struct Band {
        double low = 0; ///< in cycles per sample
        double high = 0;
        double variance = 0; ///< of white noise that would be as strong there
    };

    std::vector<Band> bands;        ///< from Nyquist down; none where no noise was found
    std::vector<Stretch> stretches; ///< where it is, which leaves out silent or dithered padding
    std::size_t frameLength = 0;    ///< the one in which the signal stands out most
    /// For blocks of `swellLength` samples, how many times stronger it is there; none if steady.
    std::vector<double> swells;
    std::size_t swellLength = 1;

    double swellAt(std::ptrdiff_t sample) const;
    bool exists() const { return !bands.empty(); }
    double varianceAt(double cyclesPerSample) const;
};

NoiseFloor findNoiseFloor(const Channel& channel, Job& job);

/// The frame length that packs a channel into the fewest cells.
std::size_t sparsestFrameLength(const Channel& channel, Job& job);

} // namespace phasor
