#pragma once

#include "app/analysis/job.h"
#include "app/recipe/band.h"

namespace phasor {

/// Picks a low-pass's cut-off from a signal's spectrum: the one with the least expected error,
/// taking the floor of the upper half of the spectrum for white noise.
class CutoffPicker {
public:
    CutoffPicker(const Signal& signal, Job& job);

    /// In the native unit.
    double cutoff(const Rolloff& rolloff) const;

private:
    /// Neighbouring bins of all channels, pooled.
    struct Group {
        double bins = 0;
        double frequency = 0;
        double power = 0; ///< the bins' sum, in units of their channel's noise
    };

    std::vector<Group> m_groups;
    double m_nyquist;
};

} // namespace phasor
