#pragma once

#include "app/analysis/job.h"
#include "app/analysis/signal/trace.h"

namespace phasor {

/// How pure the strongest tone is. Ratios are in dB, and DC counts for none of them.
struct TonePurity {
    double fundamental = 0; ///< in the native unit
    double thd = 0;         ///< harmonics 2 to 10 below Nyquist over the tone; NaN if there is none
    double snr = 0;         ///< the tone over everything but those harmonics
    double sinad = 0;       ///< the tone over everything else
    double sfdr = 0;        ///< the tone over the strongest other line
};

/// Measures with a window of its own, whose leakage lies below any real noise. Gives nothing when
/// the stretch holds fewer than 1.7 cycles of the tone, or 13 of a complex one.
std::optional<TonePurity> measurePurity(const Trace& trace, double rate, Job& job,
                                        Stretch stretch = {});

} // namespace phasor
