#pragma once

#include "app/analysis/job.h"
#include "app/analysis/signal/auto_cutoff.h"
#include "app/recipe/recipe.h"

#include <memory>

namespace phasor {

/// Applies recipes to one signal: Denoise, then erased rectangles, then the gain of all other
/// filters. It keeps each stage, so that moving a mask repeats only an inverse transform; a long
/// signal keeps none, and goes through in blocks.
///
/// The signal must outlive it. It must be used and destroyed on its device's thread.
class SignalFilter {
public:
    explicit SignalFilter(const Signal& signal);
    ~SignalFilter();

    Signal apply(const Recipe& recipe, Job& job);

    /// The filters, with each automatic low-pass given the edge that apply() uses, or switched off
    /// where it would do no good.
    std::vector<Filter> withCutoffs(std::vector<Filter> filters, Job& job);

    /// Whether a signal goes through in blocks.
    static bool isLong(const Signal& signal);

private:
    struct Stages;

    const std::vector<NoiseFloor>& floors(Job& job);
    /// Does withCutoffs() in place, and returns the channels that the automatic low-pass spares.
    std::vector<bool> resolveCutoffs(std::vector<Filter>& filters, Job& job);
    AutomaticCutoff cutoffOf(const Band& band, const std::vector<Filter>& filters, Job& job);
    /// The signal off its pedestals, after the short-time edits.
    Signal edited(const Recipe& edits, Job& job);
    void denoise(Signal& signal, const Recipe& edits, Job& job);
    Signal masked(const SignalGain& gain, const Recipe& edits, Job& job);

    const Signal& m_signal;
    std::unique_ptr<Stages> m_stages;
};

/// The same, once.
Signal filterSignal(const Recipe& recipe, const Signal& signal, Job& job);

} // namespace phasor
