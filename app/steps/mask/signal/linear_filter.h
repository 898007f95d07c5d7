#pragma once

#include "app/steps/mask/signal/signal_gain.h"

#include <memory>

namespace phasor {

// Zero-phase filtering by a gain. With Border::Auto each part's straight-line trend bypasses the
// transform, and the rest is continued past both ends.

/// A signal transformed in one piece, whose spectra stay with the engine so that each new gain
/// costs only an inverse. It must be used and destroyed on its device's thread.
class ResidentSignal {
public:
    /// How many samples to predict past each end. It has few values, so that a drag seldom
    /// calls for a new transform.
    static double marginFor(const Signal& signal, const SignalGain& gain);

    ResidentSignal(const Signal& signal, Border border, double margin, Job& job);
    ~ResidentSignal();

    Signal filtered(const SignalGain& gain, Job& job);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// Filters real samples in place, continued for `margin` samples. `gain` takes cycles per sample.
void filterSamples(std::span<float> samples, const std::function<double(double)>& gain,
                   double margin, Job& job);

/// Filters in place with little memory besides, in overlapping blocks. A periodic border, an ideal
/// edge or a notch of a few bins reaches across the whole record, which is then one block.
void filterInBlocks(Signal& signal, const SignalGain& gain, Border border, Job& job);

} // namespace phasor
