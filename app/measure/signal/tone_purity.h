#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

namespace phasor {

/// How pure the strongest tone is. Ratios are in dB, and DC counts for none of them.
struct TonePurity {
    double fundamental = 0; ///< in the native unit
    /// Harmonics 2 to 10 over the tone, with those that fold at Nyquist. NaN if all of them fold
    /// onto the tone or DC.
    double thd = 0;
    bool thdIsBound = false; ///< no harmonic stands above the noise, so THD is less than `thd`
    double snr = 0;          ///< the tone over everything but those harmonics
    double sinad = 0;        ///< the tone over everything else
    double sfdr = 0;         ///< the tone over the strongest other line
};

/// Measures with a window of its own, whose leakage lies below any real noise. Gives nothing unless
/// the stretch holds one tone, 20 dB above any line that is not its harmonic, for 1.7 cycles or,
/// if complex, for 13.
std::optional<TonePurity> measurePurity(const Trace& trace, double rate, Job& job,
                                        Stretch stretch = {});

} // namespace phasor
