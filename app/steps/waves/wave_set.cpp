#include "app/steps/waves/wave_set.h"

#include <algorithm>

namespace phasor {

Clipping::Clipping(Plane plane) : m_plane(plane) {
    Eigen::ArrayX2f ends(plane.height, 2);
    parallelForEach(plane.height, 1 + 500'000 / plane.width, [&](int y) {
        ends.row(y) << plane.array().row(y).minCoeff(), plane.array().row(y).maxCoeff();
    });
    m_lowest = ends.col(0).minCoeff();
    m_highest = ends.col(1).maxCoeff();
    const auto reaches = [&](int y, float reach, float end) {
        return ((ends.row(y) - end).abs() <= reach).any();
    };
    // Dither and rounding leave some clipped pixels a level short of the end.
    const float slack = (m_highest - m_lowest) * 1.5F / 255;
    const auto countWithin = [&](float reach, float end) {
        std::size_t count = 0;
        for (int y = 0; y < plane.height; ++y)
            if (reaches(y, reach, end))
                count += ((plane.array().row(y) - end).abs() <= reach).count();
        return count;
    };
    std::size_t total = 0;
    const auto reachAt = [&](float end) {
        const std::size_t exact = countWithin(0, end);
        if (exact < 8)
            return -1.0F;
        const std::size_t close = countWithin(slack, end);
        total += close < 2 * exact ? close : exact;
        return close < 2 * exact ? slack : 0;
    };
    const float lowReach = reachAt(m_lowest);
    const float highReach = reachAt(m_highest);
    // Where nearly all is at the ends, as in a drawing, those values are the picture itself.
    if (total == 0 || total > 0.7 * plane.width * plane.height)
        return;
    m_pixels.reserve(total);
    for (int y = 0; y < plane.height; ++y)
        for (int x = 0, end = reaches(y, lowReach, m_lowest) || reaches(y, highReach, m_highest)
                                  ? plane.width
                                  : 0;
             x < end; ++x)
            if (const bool isHigh = m_highest - plane.row(y)[x] <= highReach;
                isHigh || plane.row(y)[x] - m_lowest <= lowReach)
                m_pixels.push_back({x, y, isHigh});
}

void Clipping::fillIn() {
    for (int round = 0; round < 4; ++round) {
        for (Pixel& pixel : m_pixels) {
            float* row = m_plane.row(pixel.y);
            const float around =
                (row[std::max(pixel.x - 1, 0)] + row[std::min(pixel.x + 1, m_plane.width - 1)] +
                 m_plane.row(std::max(pixel.y - 1, 0))[pixel.x] +
                 m_plane.row(std::min(pixel.y + 1, m_plane.height - 1))[pixel.x]) /
                4;
            const float bound = row[pixel.x] - pixel.added;
            row[pixel.x] = pixel.isHigh ? std::max(bound, around) : std::min(bound, around);
            pixel.added = row[pixel.x] - bound;
        }
    }
}

void Clipping::finish(double share) {
    for (const Pixel& pixel : m_pixels) {
        float& value = m_plane.row(pixel.y)[pixel.x];
        value =
            std::clamp(value - static_cast<float>(1 - share) * pixel.added, m_lowest, m_highest);
    }
}

WaveSet::WaveSet(std::span<const PixelWave> waves, Plane plane, const Progress& progress)
    : m_waves(waves.begin(), waves.end()), m_plane(plane), m_clipping(plane) {
    for (const PixelWave& wave : waves)
        m_fits.emplace_back(wave.fx, wave.fy, std::clamp(wave.variation, 0, Wave::maxVariation));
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
