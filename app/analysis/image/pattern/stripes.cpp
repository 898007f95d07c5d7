#include "app/analysis/image/pattern/stripes.h"

#include "app/analysis/image/profiles.h"
#include "app/analysis/image/rasters.h"
#include "app/data/numbers.h"

namespace phasor {
namespace {

constexpr int runLength = 32;
constexpr int flankSlope = 8; // pixels sideways over one run
constexpr int steepest = runLength + flankSlope;
constexpr double radiansPerDegree = std::numbers::pi / 180;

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
    double bestRatio = 1.3;
    for (const bool sideways : {false, true}) {
        const StepSampler sampler(picture, sideways);
        std::map<int, double> sizes;
        for (int slope = -steepest; slope <= steepest; ++slope)
            sizes[slope] = sampler.typicalRun(slope);
        for (int slope = -runLength; slope <= runLength; ++slope) {
            const double size = sizes[slope];
            const double flank = std::max(sizes[slope - flankSlope], sizes[slope + flankSlope]);
            if (size <= bestRatio * flank ||
                std::sqrt(size * size - flank * flank) < 0.018 * contrast)
                continue;
            bestRatio = size / flank;
            direction = sideways ? directionDegrees(-slope, runLength)
                                 : directionDegrees(runLength, -slope);
        }
    }
    return direction;
}

Raster halved(const Raster& picture) {
    Raster half(picture.width / 2, picture.height / 2);
    for (int y = 0; y < half.height; ++y) {
        const float* upper = picture.row(2 * y);
        const float* lower = picture.row(2 * y + 1);
        for (int x = 0; x < half.width; ++x)
            half.row(y)[x] =
                (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1]) / 4;
    }
    return half;
}

/// The ridge that stripes make in the spectrum, between two radii.
struct Ridge {
    const Magnitudes& magnitudes;
    double from = 0;
    double to = 0;
    double degrees = 0;

    /// One bin, across the ridge.
    double bin() const {
        return std::hypot(std::sin(degrees * radiansPerDegree) / magnitudes.width(),
                          std::cos(degrees * radiansPerDegree) / magnitudes.height());
    }

    /// The mean log magnitude on both lines at `distance` from the crest.
    double level(double distance) const {
        constexpr int samples = 200;
        const auto turn = std::polar(1.0, -degrees * radiansPerDegree);
        double sum = 0;
        for (int i = 0; i < samples; ++i) {
            const auto point = turn * std::complex(std::lerp(from, to, 1.0 * i / samples),
                                                   i % 2 == 0 ? distance : -distance);
            sum += std::log(magnitudes.nearest(point.real(), point.imag()) + 1e-30);
        }
        return sum / samples;
    }

    /// Where it has fallen near to the ground for good. Its very crest may be low, if the stripes'
    /// means have been taken out already.
    double halfWidth() const {
        const double farthest = std::max(0.12 * to, 8 * bin());
        const double ground = (level(farthest) + level(0.9 * farthest) + level(0.8 * farthest)) / 3;
        const double step = std::max(bin() / 2, farthest / 60);
        double best = 0;
        double width = 0;
        double excess = 0;
        for (int i = 0; i * step < farthest; ++i) {
            excess += std::max(level(i * step) - ground - 0.2, width == 0 ? 0 : -1.0);
            if (excess > best)
                std::tie(best, width) = std::pair(excess, (i + 1) * step);
        }
        return std::max(width, 1.5 * bin());
    }
};

/// Turns the ridge onto its crest, or onto an axis if the crest is too broad to say otherwise.
void aim(Ridge& ridge) {
    const double rough = ridge.degrees;
    const double step = ridge.bin() / ridge.to / radiansPerDegree / 4;
    const auto steps = static_cast<int>(2.5 / step);
    double highest = -std::numeric_limits<double>::infinity();
    double crest = rough;
    for (int i = -steps; i <= steps; ++i) {
        ridge.degrees = rough + i * step;
        if (const double level = ridge.level(0); level > highest)
            std::tie(highest, crest) = std::pair(level, ridge.degrees);
    }
    ridge.degrees = 90 * std::round(crest / 90);
    if (std::abs(crest - ridge.degrees) * radiansPerDegree * ridge.to > 0.7 * ridge.halfWidth())
        ridge.degrees = crest;
}

/// `top` is the highest frequency at which the stripes were seen.
Filter stripeFilter(const Magnitudes& magnitudes, double degrees, double top) {
    Ridge ridge{magnitudes, 0.15 * top, top, degrees};
    aim(ridge);
    const double angle = std::round(std::fmod(ridge.degrees + 180, 180) * 100) / 100;
    const auto perPixel = [](double value) {
        return Frequency{parseNumber(roundedNumber(value, 2)).value_or(value), "/px"};
    };
    const double inner = Ridge{magnitudes, 0.15 * top, 0.45 * top, ridge.degrees}.halfWidth();
    const double outer = Ridge{magnitudes, 0.6 * top, top, ridge.degrees}.halfWidth();
    if (outer > 2 * inner && outer > 4 * ridge.bin()) {
        const double opening = 2 * std::atan(outer / (0.8 * top)) / radiansPerDegree;
        return {Wedge{.angle = angle, .opening = std::ceil(opening), .from = perPixel(0.06 * top)}};
    }
    const double halfWidth = ridge.halfWidth();
    return {
        Line{.angle = angle, .halfWidth = perPixel(halfWidth), .from = perPixel(5 * halfWidth)}};
}

} // namespace

std::optional<Filter> findStripes(const Raster& picture, const Magnitudes& magnitudes,
                                  double contrast) {
    // In a large picture, stripes may be several pixels wide.
    Raster smaller;
    const Raster* level = &picture;
    for (int scale = 1;; scale *= 2) {
        if (const auto degrees = roughDirection(*level, contrast))
            return stripeFilter(magnitudes, *degrees, 0.45 / scale);
        if (std::min(level->width, level->height) < 1000)
            return std::nullopt;
        smaller = halved(*level);
        level = &smaller;
    }
}

} // namespace phasor
