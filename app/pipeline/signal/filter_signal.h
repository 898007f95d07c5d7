#pragma once

#include "app/steps/mask/signal/auto_cutoff.h"

#include <memory>

namespace phasor {

/// Applies passes to one signal: Denoise, then erased rectangles, then the gain of all other
/// steps. It keeps each stage, so that moving a mask repeats only an inverse transform; a long
/// signal keeps none, and goes through in blocks.
///
/// The signal must outlive it. It must be used and destroyed on its device's thread.
class SignalFilter {
public:
    explicit SignalFilter(const Signal& signal);
    ~SignalFilter();

    Signal apply(const Recipe& recipe, Job& job);

    /// The edge that apply() gives a pass's automatic low-pass, if it has one that does good.
    std::optional<Frequency> automaticCutoff(const Recipe& pass, Job& job);

    /// Whether a signal goes through in blocks.
    static bool isLong(const Signal& signal);

private:
    struct Stages;

    const std::vector<NoiseFloor>& floors(Job& job);
    /// Gives each automatic low-pass its edge, or switches it off, and returns the channels that it
    /// spares.
    std::vector<bool> resolveCutoffs(std::vector<Step>& steps, Job& job);
    AutomaticCutoff cutoffOf(const Band& band, const std::vector<Step>& steps, Job& job);
    /// The signal off its pedestals, after the short-time edits.
    Signal edited(const Recipe& edits, Job& job);
    void denoise(Signal& signal, const Step& denoising, Job& job);
    Signal masked(const SignalGain& gain, const Recipe& edits, Job& job);

    const Signal& m_signal;
    std::unique_ptr<Stages> m_stages;
};

} // namespace phasor
