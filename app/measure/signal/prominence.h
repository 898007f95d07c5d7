#pragma once

#include "app/measure/signal/spectrum.h"

namespace phasor {

/// Judges whether a bin of a spectrum stands higher than noise of any colour would.
class ProminenceTest {
public:
    /// Noise alone passes somewhere in about one spectrum of a hundred. `spectrum` must outlive it.
    explicit ProminenceTest(const Spectrum& spectrum);

    /// Above the bins on both sides, as a line is.
    bool isLine(std::size_t bin) const;
    /// As the highest crest of a hump that falls away on both sides, as a resonance does.
    bool topsHump(std::size_t bin) const;
    /// The chance that noise like that around `bin` gives a `magnitude` so far above it, anywhere.
    /// `mostCells` is half the degrees of freedom that the data have.
    double falseAlarmOf(std::size_t bin, double magnitude, double mostCells) const;

private:
    struct Ground {
        double level = 0; ///< a magnitude
        double cells = 0; ///< how many independent bins it was judged by
    };
    Ground groundOf(std::size_t bin, double from, double to, double share) const;
    Ground sideOf(std::size_t bin, double from, double to, double share) const;
    bool exceedsChance(std::size_t bin, Ground ground, double share) const;

    const Spectrum& m_spectrum;
    double m_lobe;     ///< half the width of a line, in bins before padding
    double m_averages; ///< independent ones
};

} // namespace phasor
