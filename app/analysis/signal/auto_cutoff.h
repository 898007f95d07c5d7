#pragma once

#include "app/analysis/job.h"
#include "app/analysis/signal/signal_gain.h"

namespace phasor {

/// Picks a low-pass's cut-off from a signal's spectrum: the one with the least expected error,
/// taking the floor of the upper half of the spectrum for white noise.
class CutoffPicker {
public:
    /// What the `others` remove, such as hum, is not worth keeping.
    CutoffPicker(const Signal& signal, const SignalGain& others, Job& job);

    /// In the native unit.
    double cutoff(const Rolloff& rolloff) const;

private:
    /// Neighbouring bins of all channels, pooled, each weighed by the other filters' power gain.
    struct Group {
        double bins = 0;
        double frequency = 0;
        double power = 0; ///< the bins' sum, in units of their channel's noise
    };

    std::vector<Group> m_groups;
    double m_nyquist;
};

} // namespace phasor
