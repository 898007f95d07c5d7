#pragma once

#include "app/analysis/signal/fitting.h"
#include "app/analysis/signal/trace.h"

namespace phasor {

/// The level, or the ramp, that a channel stands on where it dwarfs the rest, as in a counter's
/// readings. It goes round the filters in double precision, and leaves a float's digits to the
/// rest.
class Pedestal {
public:
    /// It is level unless `maySlope`.
    Pedestal(const Channel& channel, bool maySlope);

    bool exists() const { return m_line.level != 0 || m_line.slope != 0; }
    void takeFrom(Channel& channel) const;
    /// Puts `share` of it back.
    void addTo(Channel& channel, double share) const;

private:
    Baseline m_line;
};

} // namespace phasor
