#include "app/analysis/image/wave/wave_set.h"

namespace phasor {

WaveSet::WaveSet(std::span<const Wave> waves, Plane plane, const Progress& progress)
    : m_waves(waves.begin(), waves.end()), m_plane(plane), m_clipping(plane) {
    for (const Wave& wave : waves)
        m_fits.emplace_back(wave.fx, wave.fy,
                            std::clamp(wave.variation, 0, Sinusoid::maxVariation));
    if (!m_clipping.isEmpty())
        recoverClipped(progress);
    // The first sweep's fits are disturbed by the waves that are still there.
    double before = 0;
    for (int sweep = 0; sweep < (m_clipping.isEmpty() ? 2 : 6); ++sweep) {
        const WaveFit* guide = steadiest();
        double total = 0;
        for (WaveFit& fit : m_fits) {
            progress.checkCancelled();
            fit.fit(plane, guide == &fit ? nullptr : guide);
            fit.subtract(plane);
            total += fit.amplitude();
        }
        m_clipping.fillIn();
        if (std::abs(total - std::exchange(before, total)) <= 0.003 * total)
            break;
    }
}

/// Clipping makes fits too weak, and each filling-in mends only a share of that. So many quick
/// sweeps come first, without variation, and without the faint waves, which would fit the clipping
/// itself.
void WaveSet::recoverClipped(const Progress& progress) {
    double strongest = 0;
    for (WaveFit& fit : m_fits) {
        fit.fitMean(m_plane);
        strongest = std::max(strongest, fit.amplitude());
    }
    const double pixels = static_cast<double>(m_plane.width) * m_plane.height;
    double before = 0;
    for (int sweep = 0; sweep < std::min(1e8 / pixels, 80.0); ++sweep) {
        double total = 0;
        for (WaveFit& fit : m_fits) {
            if (fit.amplitude() < 0.2 * strongest)
                continue;
            progress.checkCancelled();
            fit.fitMean(m_plane);
            fit.subtract(m_plane);
            total += fit.amplitude();
        }
        m_clipping.fillIn();
        if (std::abs(total - std::exchange(before, total)) <= 2e-4 * total)
            break;
    }
}

const WaveFit* WaveSet::steadiest() const {
    const WaveFit* best = nullptr;
    for (const WaveFit& fit : m_fits)
        if (fit.neededDegree() > 0 && (best == nullptr || fit.uncertainty() < best->uncertainty()))
            best = &fit;
    return best;
}

int WaveSet::neededDegree() const {
    int degree = 0;
    for (const WaveFit& fit : m_fits)
        degree = std::max(degree, fit.neededDegree());
    return degree;
}

void WaveSet::finish() {
    double least = 1;
    for (std::size_t i = 0; i < m_waves.size(); ++i) {
        least = std::min(least, m_waves[i].strength);
        if (m_waves[i].strength != 1)
            m_fits[i].subtract(m_plane, m_waves[i].strength);
    }
    m_clipping.finish(least);
}

} // namespace phasor
