#include "app/steps/pattern/stripes.h"

#include "app/data/quantile.h"
#include "app/measure/image/neighbourhoods.h"
#include "app/measure/image/profiles.h"
#include "app/measure/image/rasters.h"
#include "app/steps/level/stripe_estimate.h"
#include "app/steps/pattern/thresholds.h"

namespace phasor {
namespace {

constexpr int runLength = 32;
constexpr int flankSlope = 8; // pixels sideways over one run
constexpr int steepest = runLength + flankSlope;

/// The steps between neighbouring pixels, along short runs spread evenly over a picture.
class StepSampler {
public:
    /// Runs go down and steps across. They avoid what is NaN.
    explicit StepSampler(const Raster& picture) : m_width(picture.width) {
        constexpr int border = steepest / 2 + 2;
        std::vector<float> steps;
        for (int i = 0; i < 12'000 && m_points.size() < 3000; ++i) {
            // Multiples of these two irrational numbers never bunch or line up.
            const double across = std::fmod(i * 0.7548776662, 1);
            const double down = std::fmod(i * 0.5698402910, 1);
            const float* point =
                picture.row(border + static_cast<int>(down * (picture.height - 2 * border))) +
                border + static_cast<int>(across * (picture.width - 2 * border));
            if (!std::isfinite(point[0] + point[1]))
                continue;
            m_points.push_back(point);
            m_regions.push_back(static_cast<int>(down * regions) * regions +
                                static_cast<int>(across * regions));
            steps.push_back(std::abs(point[1] - point[0]));
        }
        m_limit = 2 * quantileOf(steps, 0.5);
    }

    /// For each slope, the typical size of the mean step along a run. Steps are limited, so edges
    /// add little.
    std::map<int, double> typicalRuns() const {
        // All the slopes of one point at once, while its surroundings are in the cache.
        std::vector means(2 * steepest + 1, std::vector<float>(m_points.size()));
        std::vector<Offsets> offsets(means.size());
        for (int slope = -steepest; slope <= steepest; ++slope)
            offsets[slope + steepest] = offsetsAt(slope);
        parallelForEach(m_points.size(), 256, [&](std::size_t point) {
            for (std::size_t i = 0; i < means.size(); ++i)
                means[i][point] = meanStep(m_points[point], offsets[i], m_limit);
        });
        std::map<int, double> sizes;
        for (int slope = -steepest; slope <= steepest; ++slope) {
            std::vector<float>& own = means[slope + steepest];
            sizes[slope] = (quantileOf(own, 0.4) + quantileOf(own, 0.6)) / 2;
        }
        return sizes;
    }

    /// Stripes are about as strong everywhere, and of all sizes. The lines of a building or a fence
    /// are in some places and not in others, and a few of them are far stronger than the rest.
    bool areEven(int slope) const {
        std::vector<float> means(m_points.size());
        std::ranges::transform(m_points, means.begin(),
                               [offsets = offsetsAt(slope)](const float* point) {
                                   return meanStep(point, offsets, INFINITY);
                               });
        std::map<int, std::vector<float>> byRegion;
        for (std::size_t i = 0; i < means.size(); ++i)
            byRegion[m_regions[i]].push_back(means[i]);
        std::vector<float> usual;
        for (auto& [region, own] : byRegion)
            if (own.size() >= 24)
                usual.push_back(quantileOf(own, 0.5));
        return quantileOf(usual, 0.85) < threshold::unevenStripes * quantileOf(usual, 0.15) &&
               quantileOf(means, 0.95) < threshold::tailOfRuns * quantileOf(means, 0.5);
    }

private:
    static constexpr int regions = 7; ///< each way

    using Offsets = std::array<std::ptrdiff_t, runLength>;

    Offsets offsetsAt(int slope) const {
        Offsets offsets{};
        for (int i = 0; i < runLength; ++i) {
            const int t = i - runLength / 2;
            offsets[i] = t * m_width + std::lrint(1.0 * t * slope / runLength);
        }
        return offsets;
    }

    static float meanStep(const float* point, const Offsets& offsets, float limit) {
        Eigen::Array<float, runLength, 1> steps;
        for (int i = 0; i < runLength; ++i) {
            const float step = point[offsets[i] + 1] - point[offsets[i]];
            steps[i] = std::isfinite(step) ? step : 0;
        }
        return std::abs(steps.max(-limit).min(limit).sum()) / runLength;
    }

    std::ptrdiff_t m_width;
    std::vector<const float*> m_points;
    std::vector<int> m_regions;
    float m_limit = 0;
};

/// Stripes that need not run from edge to edge, within 45 degrees of upright.
struct Streaks {
    int slope = 0;
    double overFlanks = 0; ///< the steps along them, over those askew
    double size = 0;
};

Streaks streaksIn(const Raster& picture) {
    Streaks best;
    if (std::min(picture.width, picture.height) < 2 * steepest)
        return best;
    const StepSampler sampler(picture);
    std::map<int, double> sizes = sampler.typicalRuns();
    for (int slope = -runLength; slope <= runLength; ++slope) {
        const double size = sizes[slope];
        const double flank = std::max(sizes[slope - flankSlope], sizes[slope + flankSlope]);
        if (size > std::max(best.overFlanks, threshold::stripesOverFlanks) * flank && flank > 0)
            best = {slope, size / flank, std::sqrt(size * size - flank * flank)};
    }
    return best.size > 0 && sampler.areEven(best.slope) ? best : Streaks();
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

/// Looks for stripes down one picture, which is the specimen's or that turned.
class StripeSearch {
public:
    StripeSearch(const Specimen& specimen, bool sideways)
        : m_upright(sideways ? turned(specimen.typicalChannel()) : specimen.typicalChannel()),
          m_sideways(sideways), m_contrast(specimen.contrast),
          m_inColour(
              sampledQuantile(
                  (specimen.channels.front().array() - specimen.channels.back().array()).abs(),
                  0.75) > 0.1 * m_contrast) {}

    /// Under shadows, stripes show only in what is lit, and as a share of the light.
    bool seesAny() { return look(false) || look(true); }

    std::optional<Step> run(const Specimen& specimen, const Magnitudes& magnitudes, Job& job) {

        if (!seesAny())
            return std::nullopt;
        job.checkCancelled();
        const bool multiplied = stripesAreShadows(m_upright);
        if (multiplied != m_multiplied && !look(multiplied))
            return std::nullopt;

        Level level{m_sideways ? Level::What::Rows : Level::What::Columns,
                    m_multiplied ? Level::Effect::Multiplied : Level::Effect::Added, true};
        if (m_whole) {
            level.stripesOnly = !m_whole->onFloor || m_inColour;
            const Raster rest = trial(0, job);
            level.shortest = level.stripesOnly && leftIn(rest) > 0.2 * m_streaks.size ? 32 : 0;
            return isSmoother(rest) ? std::optional(Step{level}) : std::nullopt;
        }
        if (std::abs(m_streaks.slope) <= 1) {
            level.shortest = 16;
            const Raster rest = trial(level.shortest, job);
            if (!isSmoother(rest))
                return std::nullopt;
            if (m_multiplied || leftIn(rest) < 0.7 * m_streaks.size)
                return Step{level};
        }
        // Slanting or very short ones are left to a mask.
        const double degrees = m_sideways ? directionDegrees(-m_streaks.slope, runLength)
                                          : directionDegrees(runLength, -m_streaks.slope);
        return stripeFilter(magnitudes, withoutEdges(specimen.typicalChannel(), !m_sideways, job),
                            degrees, 0.45 / m_scale);
    }

private:
    /// Returns whether there are stripes.
    bool look(bool multiplied) {
        m_multiplied = multiplied;
        const StripeField field(m_upright, multiplied);
        const double unit = multiplied ? threshold::contrastOfLight : m_contrast;
        m_whole.reset();
        m_streaks = {};
        if (!field.isBroad())
            return false;
        // A raw scan's tilt makes most of its contrast, and its lines show once that has gone.
        const auto isPlain = [&](const StripeEvidence& one) {
            return !m_inColour && one.agreement > 2 * threshold::stripesAgree;
        };
        for (const StripeEvidence& one : evidenceOfStripes(field))
            if (!m_whole && one.agreement > threshold::stripesAgree &&
                one.size > threshold::visibleLines * unit / (isPlain(one) ? 10 : 1) &&
                (one.tail < threshold::tailOfLines || one.onFloor))
                m_whole = one;

        // In a large picture, stripes may be several pixels wide.
        Raster level = field.values();
        for (m_scale = 1;; m_scale *= 2, level = halved(level)) {
            m_streaks = streaksIn(level);
            const bool slants = std::abs(m_streaks.slope) > 3;
            const bool isLikely = !m_inColour && !slants && (m_scale == 1 || multiplied);
            if (m_streaks.size > threshold::visibleStripes * unit &&
                (isLikely || m_streaks.overFlanks > threshold::unlikelyStripesOverFlanks) &&
                !(slants && m_streaks.size > threshold::boldestSlanting * unit))
                return true;
            m_streaks = {};
            if (std::min(level.width, level.height) < 400)
                return m_whole.has_value();
        }
    }

    Raster trial(int shortest, Job& job) const {
        Raster rest = m_upright;
        const StripeField field(rest, m_multiplied);
        field.takeFrom(rest, stripesIn(field, shortest, job));
        return rest;
    }

    /// Taking out stripes smooths a picture in nearly every part. Taking out what lines of text
    /// have in common prints stripes between the words.
    bool isSmoother(const Raster& result) const {
        constexpr int tile = 64;
        double gained = 0;
        double lost = 0;
        for (int y = 0; y < result.height; y += tile * (1 + result.height / 2000))
            for (int x = 0; x < result.width; x += tile) {
                const QRect area =
                    QRect(x, y, tile, tile) & QRect(0, 0, result.width, result.height);
                const double change = roughnessIn(m_upright, area) - roughnessIn(result, area);
                (change > 0 ? gained : lost) += std::abs(change);
            }
        return lost < threshold::rougherParts * gained;
    }

    /// The size of the streaks that a trial has left.
    double leftIn(const Raster& result) const {
        Raster level = StripeField(result, m_multiplied).values();
        for (int scale = 1; scale < m_scale; scale *= 2)
            level = halved(level);
        return m_streaks.size > 0 ? streaksIn(level).size : 0;
    }

    Raster m_upright;
    bool m_sideways;
    double m_contrast;
    bool m_inColour;
    bool m_multiplied = false;
    std::optional<StripeEvidence> m_whole;
    Streaks m_streaks;
    int m_scale = 1; ///< by which the picture was shrunk for the streaks
};

/// Whether stripes down and across are worth a search. In a large picture, fine ones show in its
/// middle, and broad ones once it is shrunk.
std::array<bool, 2> suspectedStripes(const Specimen& specimen) {
    constexpr int side = 1024;
    const QRect whole = specimen.rectangle();
    const auto factor =
        static_cast<int>(std::lround(std::sqrt(1.0 * whole.width() * whole.height()) / side));
    if (factor < 3 || specimen.shorterSide() < side)
        return {true, true};
    std::array samples{Specimen(specimen, {whole.center() - QPoint(side / 2 - 1, side / 2 - 1),
                                           QSize(side, side)}),
                       specimen.shrunk(factor)};
    // Shrinking weakens fine stripes, so fainter ones than matter are looked for.
    for (Specimen& sample : samples)
        sample.contrast = specimen.contrast / factor;
    std::array<bool, 4> seen{};
    parallelForEach(seen.size(), 1, [&](std::size_t index) {
        seen.at(index) = StripeSearch(samples.at(index % 2), index >= 2).seesAny();
    });
    return {seen[0] || seen[1], seen[2] || seen[3]};
}

} // namespace

std::optional<Step> findBadLines(const Specimen& specimen) {
    const Raster& picture = specimen.channels.front();
    if (specimen.channels.size() > 1)
        return std::nullopt;
    if (hasBadLines(picture, true))
        return Step{Level{Level::What::Rows, Level::Effect::Added}};
    return hasBadLines(picture, false)
               ? std::optional(Step{Level{Level::What::Columns, Level::Effect::Added}})
               : std::nullopt;
}

std::vector<Step> findStripes(const Specimen& specimen, const Magnitudes& magnitudes, Job& job) {
    const std::array<bool, 2> suspected = suspectedStripes(specimen);
    std::vector<Step> found;
    for (const bool sideways : {true, false})
        if (suspected.at(sideways ? 1 : 0))
            if (const auto step = StripeSearch(specimen, sideways).run(specimen, magnitudes, job))
                found.push_back(*step);
    return found;
}

} // namespace phasor
