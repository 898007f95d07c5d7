#include "app/steps/pattern/stripes.h"

#include "app/data/quantile.h"
#include "app/measure/image/profiles.h"
#include "app/measure/image/rasters.h"
#include "app/steps/pattern/thresholds.h"

namespace phasor {
namespace {

constexpr int runLength = 32;
constexpr int flankSlope = 8; // pixels sideways over one run
constexpr int steepest = runLength + flankSlope;

/// The steps between neighbouring pixels, around points spread evenly over a picture.
class StepSampler {
public:
    /// Runs go down and steps across, or the other way when `sideways`.
    StepSampler(const Raster& picture, bool sideways)
        : m_along(sideways ? 1 : picture.width), m_across(sideways ? picture.width : 1) {
        constexpr int border = steepest / 2 + 2;
        std::vector<float> steps;
        for (int i = 0; i < 2000; ++i) {
            // Multiples of these two irrational numbers never bunch or line up.
            const auto x = border + static_cast<int>(std::fmod(i * 0.7548776662, 1) *
                                                     (picture.width - 2 * border));
            const auto y = border + static_cast<int>(std::fmod(i * 0.5698402910, 1) *
                                                     (picture.height - 2 * border));
            m_points.push_back(picture.row(y) + x);
            steps.push_back(std::abs(m_points.back()[m_across] - m_points.back()[0]));
        }
        m_limit = 2 * quantileOf(steps, 0.5);
    }

    /// The typical size of the mean step along a run. Steps are limited, so edges add little.
    double typicalRun(int slope) const {
        std::array<std::ptrdiff_t, runLength> offsets{};
        for (int i = 0; i < runLength; ++i) {
            const int t = i - runLength / 2;
            offsets[i] = t * m_along + std::lrint(1.0 * t * slope / runLength) * m_across;
        }
        std::vector<float> means;
        for (const float* point : m_points) {
            float sum = 0;
            for (const std::ptrdiff_t offset : offsets)
                sum += std::clamp(point[offset + m_across] - point[offset], -m_limit, m_limit);
            means.push_back(std::abs(sum) / runLength);
        }
        return (quantileOf(means, 0.4) + quantileOf(means, 0.6)) / 2;
    }

private:
    std::ptrdiff_t m_along;
    std::ptrdiff_t m_across;
    std::vector<const float*> m_points;
    float m_limit = 0;
};

/// The direction of the stripes' frequencies in degrees, to within a few.
std::optional<double> roughDirection(const Raster& picture, double contrast) {
    if (std::min(picture.width, picture.height) < 2 * steepest)
        return std::nullopt;
    std::optional<double> direction;
    double bestRatio = threshold::stripesOverFlanks;
    for (const bool sideways : {false, true}) {
        const StepSampler sampler(picture, sideways);
        std::map<int, double> sizes;
        for (int slope = -steepest; slope <= steepest; ++slope)
            sizes[slope] = sampler.typicalRun(slope);
        for (int slope = -runLength; slope <= runLength; ++slope) {
            const double size = sizes[slope];
            const double flank = std::max(sizes[slope - flankSlope], sizes[slope + flankSlope]);
            if (size <= bestRatio * flank ||
                std::sqrt(size * size - flank * flank) < threshold::visibleStripes * contrast)
                continue;
            bestRatio = size / flank;
            direction = sideways ? directionDegrees(-slope, runLength)
                                 : directionDegrees(runLength, -slope);
        }
    }
    return direction;
}

Raster halved(const Raster& picture) {
    const auto corner = [&](int y, int x) {
        return picture.array()(Eigen::seqN(y, picture.height / 2, 2),
                               Eigen::seqN(x, picture.width / 2, 2));
    };
    return Raster((corner(0, 0) + corner(0, 1) + corner(1, 0) + corner(1, 1)) / 4);
}

/// The spectrum of the picture rebuilt from limited steps, across it or else down. Stripes pass
/// that unharmed, and strong edges do not.
Magnitudes withoutEdges(const Raster& picture, bool across, Job& job) {
    const std::size_t next = across ? 1 : picture.width;
    Raster steps(picture.width, picture.height);
    std::transform(picture.values.begin() + static_cast<std::ptrdiff_t>(next), picture.values.end(),
                   picture.values.begin(), steps.values.begin(), std::minus());
    std::vector<float> sizes;
    for (std::size_t i = 0; i < steps.values.size(); i += steps.values.size() / 20'000 + 1)
        sizes.push_back(std::abs(steps.values[i]));
    constexpr float unlimited = 0.8F;
    const float limit = quantileOf(sizes, unlimited);
    steps.array() = steps.array().max(-limit).min(limit) / unlimited;
    Raster half =
        Magnitudes(measureSpectrum(std::move(steps), Window(), Detrend::Mean, job)).half();
    const int length = across ? picture.width : picture.height;
    std::vector<float> undoStep(length);
    for (int bin = 0; bin < length; ++bin)
        undoStep[bin] =
            static_cast<float>(0.5 / std::sin(std::numbers::pi * std::max(bin, 1) / length));
    for (int y = 0; y < half.height; ++y)
        for (int x = 0; x < half.width; ++x)
            half.row(y)[x] *= undoStep[across ? x : y];
    return {picture.width, std::move(half)};
}

} // namespace

std::optional<Step> findStripes(const Specimen& specimen, const Magnitudes& magnitudes, Job& job) {
    const Raster& picture = specimen.channels[specimen.channels.size() / 2];
    // In a large picture, stripes may be several pixels wide.
    Raster smaller;
    const Raster* level = &picture;
    for (int scale = 1;; scale *= 2) {
        if (const auto degrees = roughDirection(*level, specimen.contrast))
            return stripeFilter(magnitudes,
                                withoutEdges(picture, std::abs(*degrees - 90) > 45, job), *degrees,
                                0.45 / scale);
        if (std::min(level->width, level->height) < 1000)
            return std::nullopt;
        smaller = halved(*level);
        level = &smaller;
    }
}

} // namespace phasor
