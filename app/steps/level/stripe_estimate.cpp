#include "app/steps/level/stripe_estimate.h"

#include "app/measure/image/neighbourhoods.h"

namespace phasor {
namespace {

constexpr int mostRowsRead = 1024;
constexpr float spreadPerMedian = 1.48F; // of the sizes of Gaussian values

ColumnSteps sampledSteps(const Raster& values, int lag = 1) {
    return ColumnSteps(values, lag, values.height / mostRowsRead + 1);
}

/// Each row's levels, from the steps between them. Unknown steps count as none.
Floats levelsFrom(const Floats& steps) {
    Floats levels = Floats::Zero(steps.rows(), steps.cols() + 1);
    for (Eigen::Index y = 0; y < steps.rows(); ++y) {
        double level = 0;
        for (Eigen::Index x = 0; x < steps.cols(); ++x)
            levels(y, x + 1) =
                static_cast<float>(level += std::isfinite(steps(y, x)) ? steps(y, x) : 0);
    }
    return levels;
}

/// The levels of the columns in four stretches of them, split into octaves of width. Each row of a
/// stretch's array stands for one window down the picture.
class Octaves {
public:
    /// `steps` has a row for each stretch. Windows take four in a row, and overlap by half.
    explicit Octaves(const Floats& steps) {
        const Eigen::Index windows = steps.rows() / 2 - 1;
        Floats unknown = Floats::Zero(windows, steps.cols());
        for (int part = 0; part < 4; ++part)
            unknown += 0 * steps(Eigen::seqN(part, windows, 2), Eigen::all);
        const auto isUsed = unknown.isFinite().colwise().any().eval();
        Eigen::Index end = steps.cols();
        while (first < end && !isUsed[first])
            ++first;
        while (end > first && !isUsed[end - 1])
            --end;
        const auto used = Eigen::seqN(first, end - first);
        for (int part = 0; part < 4; ++part) {
            Floats& levels = m_rest.at(part) =
                levelsFrom(steps(Eigen::seqN(part, windows, 2), used) + unknown(Eigen::all, used));
            // A slope would be mirrored into a kink at each edge.
            const Eigen::Index count = std::max<Eigen::Index>(levels.cols() / 8, 1);
            const Eigen::ArrayXf rise =
                levels.rightCols(count).rowwise().mean() - levels.leftCols(count).rowwise().mean();
            levels -=
                (rise.matrix() * Eigen::RowVectorXf::LinSpaced(levels.cols(), 0, 8.0F / 7)).array();
        }
        m_unknown = Floats::Zero(windows, end - first + 1);
        m_unknown.leftCols(end - first) = unknown(Eigen::all, used);
        m_known = static_cast<double>(m_unknown.isFinite().count());
    }

    Eigen::Index columns() const { return m_unknown.cols(); }
    Eigen::Index windows() const { return m_unknown.rows(); }
    /// How many independent values an octave has.
    double samples() const { return m_known / (2 * width); }

    /// Moves on to the next broader octave.
    void next() {
        width = std::max(2 * width, 1);
        const auto mirrored = [last = columns() - 1](Eigen::Index x) {
            return std::clamp<Eigen::Index>(x < 0      ? -1 - x
                                            : x > last ? 2 * last + 1 - x
                                                       : x,
                                            0, last);
        };
        for (int part = 0; part < 4; ++part) {
            Floats& rest = m_rest.at(part);
            Floats& own = detail.at(part) = rest / 2;
            for (Eigen::Index y = 0; y < windows(); ++y)
                for (Eigen::Index x = 0; x < columns(); ++x)
                    own(y, x) -= (rest(y, mirrored(x - width)) + rest(y, mirrored(x + width))) / 4;
            rest -= own;
        }
    }

    /// Medians ignore things that are in only a few columns.
    float sizeOf(const Floats& values, double share = 0.5, int part = 0, int parts = 1) const {
        const Eigen::Index count = columns() / parts;
        return sampledQuantile((values.abs() + m_unknown).middleCols(part * count, count), share);
    }

    /// The variances of half the sum, and of half the difference, of two stretches.
    std::pair<double, double> compare(int a, int b, int part = 0, int parts = 1) const {
        const auto varianceOf = [&](const Floats& values) {
            return std::pow(spreadPerMedian * sizeOf(values, 0.5, part, parts) / 2.0, 2);
        };
        return {varianceOf(detail.at(a) + detail.at(b)), varianceOf(detail.at(a) - detail.at(b))};
    }

    Eigen::Index first = 0; ///< the picture's column at which these start
    int width = 0;
    std::array<Floats, 4> detail;

private:
    std::array<Floats, 4> m_rest;
    Floats m_unknown; ///< NaN or 0
    double m_known = 0;
};

/// The likeliest stripes in the present octave, given their `variance`. A stretch counts for less
/// where it departs from the others, or is far stronger than stripes are.
Floats likeliestStripes(const Octaves& octaves, float variance) {
    const auto& [a, b, c, d] = octaves.detail;
    const Floats median = (a + b + c + d - a.max(b).max(c).max(d) - a.min(b).min(c).min(d)) / 2;
    std::array<Floats, 4> doubts;
    Floats usual = Floats::Zero(a.rows(), a.cols());
    // In units of the stripes, whose square may be too small for a float.
    const float unit = 1 / std::sqrt(variance);
    for (int part = 0; part < 4; ++part) {
        doubts.at(part) =
            meanAcross(((octaves.detail.at(part) - median) * unit).square(), 2 * octaves.width + 2);
        usual += doubts.at(part) / 4;
    }
    Floats sum = Floats::Zero(a.rows(), a.cols());
    Floats total = sum + 1;
    for (int part = 0; part < 4; ++part) {
        const Floats& own = octaves.detail.at(part);
        const Floats excess = (meanAcross((own * unit).square(), octaves.width) - 9).max(0);
        const Floats weight = 1 / (doubts.at(part) + 0.3F * usual + excess + 1e-6F);
        sum += weight * own;
        total += weight;
    }
    return sum / total;
}

/// A row of stripes for each window of `steps`, none broader than `widest` pixels.
Floats agreedStripes(const Floats& steps, int widest) {
    constexpr double fewestSamples = 6;
    Octaves octaves(steps);
    Floats found = Floats::Zero(octaves.windows(), octaves.columns());
    double before = 0;
    bool isFading = false;
    for (octaves.next(); octaves.width <= std::min<Eigen::Index>(widest, octaves.columns() / 3);
         octaves.next()) {
        const auto [sumA, differenceA] = octaves.compare(0, 2);
        const auto [sumB, differenceB] = octaves.compare(1, 3);
        const double shared = (sumA + sumB) / 2;
        const double own = (differenceA + differenceB) / 2;
        double variance = shared - own - 1.5 * std::min(own, shared) / std::sqrt(octaves.samples());
        // Broad shading is common to the stretches too. So once stripes have begun to fade with
        // their width, they are taken to go on doing so, as unrelated ones do.
        isFading |= variance < before && octaves.width > 2;
        if (octaves.samples() < fewestSamples)
            variance = before / 2;
        else if (isFading && shared < 12 * own)
            variance = std::clamp(variance, before / 4, before);
        before = std::max(variance, 0.0);
        if (variance > std::numeric_limits<float>::min())
            found += likeliestStripes(octaves, static_cast<float>(variance));
    }
    Floats all = Floats::Zero(found.rows(), steps.cols() + 1);
    all.middleCols(octaves.first, found.cols()) = found;
    return all;
}

/// Steps between neighbours add up their errors, which steps over longer distances put right.
Floats floorLevels(const Raster& values, int stretches) {
    Floats steps = sampledSteps(values).typical(stretches, true);
    const Floats unknown = 0 * steps;
    for (const int lag : {4, 16}) {
        if (values.width < 4 * lag)
            break;
        const Floats levels = levelsFrom(steps);
        const Eigen::Index count = values.width - lag;
        Floats miss = sampledSteps(values, lag).typical(stretches, true) -
                      (levels.rightCols(count) - levels.leftCols(count));
        miss = miss.isFinite().select(miss, 0) / static_cast<float>(lag * lag);
        for (int shift = 0; shift < lag; ++shift)
            steps.middleCols(shift, count) += miss;
    }
    Floats levels = levelsFrom(steps);
    for (Eigen::Index part = 0; part < stretches; ++part)
        if (const Eigen::Index known = unknown.row(part).isFinite().count(); known > 0)
            levels.row(part) -=
                unknown.row(part).isFinite().select(levels.row(part).tail(steps.cols()), 0).sum() /
                static_cast<float>(known);
    return levels;
}

float spreadOf(const Floats& values) {
    return std::sqrt((values - values.mean()).square().mean());
}

/// Whether all stretches give the same levels, which are not just a gradient.
bool liesOnFloor(const Raster& values, double stripeSize) {
    const Floats levels = floorLevels(values, 4);
    const Floats mean = levels.colwise().mean();
    const Floats bends = mean - meanAcross(mean, values.width / 8);
    return spreadOf(levels.rowwise() - mean.row(0)) < 0.4 * stripeSize &&
           spreadOf(mean) < 10 * spreadOf(bends);
}

/// How far each column lies from its neighbours, in four stretches. None unless some column is off
/// by `least` times the picture's roughness.
std::optional<Floats> spikesIn(const Raster& picture, float least) {
    const ColumnSteps steps(picture);
    const Floats levels = levelsFrom(steps.typical(4, true));
    Floats spikes = Floats::Zero(4, picture.width);
    for (int part = 0; part < 4; ++part)
        for (int x = 0; x < picture.width; ++x) {
            const float* around = &levels(part, std::clamp(x - 3, 0, picture.width - 7));
            spikes(part, x) = levels(part, x) - medianOf(std::vector(around, around + 7));
        }
    return spikes.colwise().mean().abs().maxCoeff() > least * steps.roughness()
               ? std::optional(spikes)
               : std::nullopt;
}

} // namespace

Raster columnLevels(const StripeField& field) {
    return Raster(floorLevels(field.values(), 1));
}

Raster stripesIn(const StripeField& field, int shortest, const Progress& progress) {
    constexpr int leastLength = 16;
    const Raster& values = field.values();
    if (std::min(values.width, values.height) < leastLength)
        return {values.width, 1};
    Raster whole(agreedStripes(sampledSteps(values).typical(4, true), values.width));
    if (shortest == 0)
        return whole;

    Raster stripes(whole.array().replicate(values.height, 1));
    ColumnSteps steps(values);
    steps.subtract(whole);
    for (int length = values.height / 2; length >= std::max(shortest, leastLength); length /= 2) {
        progress.checkCancelled();
        const int stretches = 2 * static_cast<int>(std::lround(2.0 * values.height / length));
        // Whatever is nearly as broad as it is long is a thing in the picture.
        const Floats windows =
            agreedStripes(steps.typical(stretches, false), std::max(length / 12, 1));
        Raster more(values.width, values.height);
        for (int y = 0; y < values.height; ++y) {
            const auto last = static_cast<double>(windows.rows() - 1);
            const double place =
                std::clamp((y + 0.5) * stretches / values.height / 2 - 1, 0.0, last);
            const auto share = static_cast<float>(place - std::floor(place));
            more.array().row(y) = (1 - share) * windows.row(static_cast<int>(place)) +
                                  share * windows.row(static_cast<int>(std::ceil(place)));
        }
        steps.subtract(more);
        stripes.array() += more.array();
    }
    return stripes;
}

bool stripesAreShadows(const Raster& picture) {
    Raster sample(picture.array()(Eigen::seq(0, Eigen::last, picture.height / 384 + 1),
                                  Eigen::seqN(picture.width / 2 - std::min(picture.width, 2048) / 2,
                                              std::min(picture.width, 2048))));
    sample.origin = picture.origin;
    const auto roughnessAfter = [&](bool multiplied) {
        const StripeField field(sample, multiplied);
        double least = std::numeric_limits<double>::infinity();
        for (const Raster& stripes : {stripesIn(field, 64, {}), columnLevels(field)}) {
            Raster result = sample;
            field.takeFrom(result, stripes);
            least = std::min(least, roughnessIn(result, {0, 0, sample.width, sample.height}));
        }
        return least;
    };
    return StripeField(picture, true).isBroad() &&
           roughnessAfter(true) < 0.993 * roughnessAfter(false);
}

bool hasBadLines(const Raster& picture,
                 bool sideways) { // In a scan or a drawing, such lines are ruled.
    const bool isEightBit = (picture.array() == picture.array().round().max(0).min(255)).all();
    if (isEightBit || std::min(picture.width, picture.height) < 32)
        return false;
    const auto sampleOf = [&](int mostRows) {
        if (!sideways)
            return Raster(picture.array()(Eigen::seq(0, Eigen::last, picture.height / mostRows + 1),
                                          Eigen::all));
        return turned(Raster(
            picture.array()(Eigen::all, Eigen::seq(0, Eigen::last, picture.width / mostRows + 1))));
    };
    // A few rows are enough to clear most pictures.
    if (!spikesIn(sampleOf(128), 5))
        return false;
    const Raster sample = sampleOf(mostRowsRead);
    const std::optional<Floats> spikes = spikesIn(sample, 10);
    if (!spikes)
        return false;
    const Floats mean = spikes->colwise().mean();
    const float size = spreadOf(mean);
    const Floats rest = floorLevels(sample, 1) - mean;
    const Floats slope =
        Eigen::RowVectorXf::LinSpaced(sample.width, rest(0, 0), rest(0, sample.width - 1)).array();
    return spreadOf(spikes->rowwise() - mean.row(0)) < 0.15 * size &&
           spreadOf(rest - slope) < 0.3 * size;
}

std::vector<StripeEvidence> evidenceOfStripes(const StripeField& field) {
    constexpr int parts = 4;
    Octaves octaves(sampledSteps(field.values()).typical(4, true));
    std::vector<StripeEvidence> found;
    for (octaves.next(); octaves.samples() >= (found.empty() ? 12 : 24) && octaves.width <= 32;
         octaves.next()) {
        const auto agreementOf = [&](int a, int b, int part = 0, int count = 1) {
            const auto [shared, own] = octaves.compare(a, b, part, count);
            return shared + own > 0 ? (shared - own) / (shared + own) : 0;
        };
        double agreement = std::min({agreementOf(0, 2), agreementOf(1, 3), agreementOf(0, 3)});
        for (int part = 0; part < parts; ++part)
            agreement = std::min(
                agreement,
                0.2 + (agreementOf(0, 2, part, parts) + agreementOf(1, 3, part, parts)) / 2);
        const auto& [a, b, c, d] = octaves.detail;
        const Floats mean = (a + b + c + d) / 4;
        const double median = octaves.sizeOf(mean);
        found.push_back({agreement - 1.5 * (1 - agreement) / std::sqrt(octaves.samples()),
                         spreadPerMedian * median, octaves.sizeOf(mean, 0.9) / median});
        found.back().onFloor =
            agreement > 0.9 && found.size() == 1 && liesOnFloor(field.values(), found.back().size);
    }
    return found;
}

} // namespace phasor
