#pragma once

#include "app/analysis/image/sinusoids.h"
#include "app/analysis/image/wave/clipping.h"
#include "app/analysis/image/wave/wave_fit.h"

namespace phasor {

/// Waves fitted together to one plane, and subtracted from it in full.
class WaveSet {
public:
    WaveSet(std::span<const Wave> waves, Plane plane, const Progress& progress);

    /// The highest degree of variation that any of them shows.
    int neededDegree() const;
    /// Puts back what the waves' strengths spare. Call it once.
    void finish();

private:
    void recoverClipped(const Progress& progress);
    /// The fit whose variation is best known, to guide the others.
    const WaveFit* steadiest() const;

    std::vector<Wave> m_waves;
    Plane m_plane;
    Clipping m_clipping;
    std::vector<WaveFit> m_fits;
};

} // namespace phasor
