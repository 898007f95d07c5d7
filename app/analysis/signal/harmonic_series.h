#pragma once

#include <optional>
#include <span>

namespace phasor {

/// Evenly spaced lines. A few cycles of a pulse or a sawtooth crowd them so that no noise shows
/// between them to judge them by, but noise never lines its crests up.
struct HarmonicSeries {
    double fundamental = 0; ///< in bins
    int step = 1;           ///< 2 if only the odd multiples are there, as in a symmetric wave
    double tolerance = 0.2; ///< bins

    bool holds(double position) const;

    /// The series that more of the strongest crests lie on than chance would put there, if any.
    /// `positions` are in bins, strongest first.
    static std::optional<HarmonicSeries> among(std::span<const double> positions);
};

} // namespace phasor
