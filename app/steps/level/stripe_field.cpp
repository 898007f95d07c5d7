#include "app/steps/level/stripe_field.h"

#include "app/data/progress.h"
#include "app/measure/image/neighbourhoods.h"

namespace phasor {
namespace {

using RowOfFloats = Eigen::Array<float, 1, Eigen::Dynamic>;

/// Row by row, since Eigen would walk down each column and miss the cache at every step.
template <class Flags>
RowOfFloats countsByColumn(const Flags& flags) {
    RowOfFloats counts = RowOfFloats::Zero(flags.cols());
    for (Eigen::Index y = 0; y < flags.rows(); ++y)
        counts += flags.row(y).template cast<float>();
    return counts;
}

/// Runs that no stripe crosses become NaN: short ones where they are clipped, and long ones at any
/// level.
void markBlankRuns(Raster& values) {
    constexpr int clippedRun = 4;
    constexpr int paddedRun = 24;
    const float lowest = values.array().minCoeff<Eigen::PropagateNumbers>();
    const float highest = values.array().maxCoeff<Eigen::PropagateNumbers>();
    parallelForEach(values.height, 64, [&](int y) {
        float* row = values.row(y);
        for (int end = 0; end < values.width;) {
            const int begin = end++;
            while (end < values.width && row[end] == row[begin])
                ++end;
            const bool isExtreme = row[begin] == lowest || row[begin] == highest;
            const bool isMargin = begin == 0 || end == values.width;
            if (end - begin >= (isExtreme ? clippedRun : isMargin ? paddedRun : INT_MAX))
                std::fill(row + begin, row + end, NAN);
        }
    });
}

} // namespace

Raster turned(const Raster& picture) {
    constexpr int strip = 32; // rows of the result, few enough to stay in the cache
    Raster other(picture.height, picture.width);
    parallelFor(picture.width, strip, [&](std::size_t begin, std::size_t end) {
        for (auto x = static_cast<int>(begin); x < static_cast<int>(end); x += strip)
            for (int y = 0; y < picture.height; y += strip) {
                const int columns = std::min(strip, static_cast<int>(end) - x);
                const int rows = std::min(strip, picture.height - y);
                other.array().block(x, y, columns, rows) =
                    picture.array().block(y, x, rows, columns).transpose();
            }
    });
    other.origin = picture.origin;
    return other;
}

double roughnessIn(const Raster& picture, const QRect& area) {
    const auto part = picture.array().block(area.y(), area.x(), area.height(), area.width());
    const Floats steps = part.rightCols(area.width() - 1) - part.leftCols(area.width() - 1);
    return steps.isFinite()
        .select(steps - sampledQuantile(steps, 0.5), 0)
        .abs()
        .sqrt()
        .cast<double>()
        .sum();
}

StripeField::StripeField(const Raster& picture, bool multiplied)
    : m_values(picture), m_multiplied(multiplied) {
    markBlankRuns(m_values);
    const auto isKnown = m_values.array().isFinite().eval();
    if (!multiplied) {
        // A picture that is all blank runs is a drawing, whose stripes are those runs.
        if (4 * isKnown.count() < isKnown.size() && isKnown.rowwise().any().count() < 4)
            m_values = picture;
        m_reach = Raster(m_values.array().isFinite().cast<float>());
        return;
    }

    const float low = sampledQuantile(picture.array(), 0.02);
    const Floats smooth = boxMean(picture.array().isFinite().select(picture.array(), low), 1);
    const float floor = sampledQuantile(smooth, 0.05);
    const float top = sampledQuantile(smooth, 0.98);
    const bool hasDarkField =
        sampledQuantile(smooth, 0.09) - sampledQuantile(smooth, 0.01) < 0.03F * (top - floor);
    const float dark = hasDarkField ? floor : std::min(static_cast<float>(-picture.origin), floor);
    const float range = std::max(top - dark, std::numeric_limits<float>::min());
    // A specimen's rim falls off far more steeply than a shadow does, and must not pass for one.
    constexpr int rim = 4;
    constexpr int bandRows = 64;
    m_reach = Raster(picture.width, picture.height);
    parallelForEach((picture.height + bandRows - 1) / bandRows, 1, [&](int band) {
        const int first = band * bandRows;
        const int count = std::min(bandRows, picture.height - first);
        const int before = std::min(first, rim);
        const Floats around =
            (smooth.middleRows(first - before,
                               before + std::min(count + rim, picture.height - first)) -
             dark) /
            range;
        const Floats darkest = -boxMaximum(-around, rim).middleRows(before, count);
        const Floats brightest = boxMaximum(around, rim).middleRows(before, count);
        const auto light = around.middleRows(before, count);
        const auto known = isKnown.middleRows(first, count);
        const Floats above = picture.array().middleRows(first, count) - dark;
        const Floats logarithms = above.max(0.02F * range).log();
        m_values.array().middleRows(first, count) =
            (known && (darkest > 0.1F || light > (0.7F * brightest).max(0.1F)))
                .select(logarithms, NAN);
        m_reach.array().middleRows(first, count) =
            known.select(above * (light / 0.03F - 0.5F).max(0).min(1), 0);
    });
}

bool StripeField::isBroad() const {
    const Floats lengths = countsByColumn(m_values.array().isFinite());
    // A page or a drawing is mostly blank.
    return m_multiplied ? sampledQuantile((lengths > 0).select(lengths, NAN), 0.5) >=
                              std::min(80.0F, static_cast<float>(m_values.height) / 2)
                        : 3 * lengths.mean() >= static_cast<float>(m_values.height);
}

void StripeField::takeFrom(Raster& picture, const Raster& stripes) const {
    parallelForEach(picture.height, 64, [&](int y) {
        const auto own = stripes.array().row(std::min(y, stripes.height - 1));
        if (m_multiplied)
            picture.array().row(y) += m_reach.array().row(y) * ((-own).exp() - 1);
        else
            picture.array().row(y) -= m_reach.array().row(y) * own;
    });
}

ColumnSteps::ColumnSteps(const Raster& values, int lag, int rowStep) : m_lag(lag) {
    const auto rows =
        Floats::Map(values.row(0), (values.height + rowStep - 1) / rowStep, values.width,
                    Eigen::OuterStride<>(Eigen::Index{rowStep} * values.width));
    const int width = std::max(values.width - lag, 0);
    m_steps = rows.rightCols(width) - rows.leftCols(width);
    const auto isKnown = m_steps.isFinite().eval();

    // What changes down a column is the picture's own, whatever the stripes.
    const Eigen::Index inner = std::max<Eigen::Index>(m_steps.rows() - 2, 0);
    Floats own = Floats::Constant(m_steps.rows(), width, NAN);
    if (inner > 0)
        own.middleRows(1, inner) = (m_steps.bottomRows(inner) - m_steps.topRows(inner)).abs();
    m_roughness = sampledQuantile(own, 0.5);
    const float least = std::max({m_roughness, 0.05F * sampledQuantile(m_steps.abs(), 0.5),
                                  1e-4F * sampledQuantile(m_steps.abs(), 1), 1e-18F});
    own = boxMean(own.isFinite().select(own, least), 2);
    m_weights = isKnown.select(1 / (own.square() + 0.25F * least * least), 0);
    m_steps = isKnown.select(m_steps, 0);
}

Floats ColumnSteps::typical(int count, bool packed) const {
    using Line = RowOfFloats;
    const Eigen::Index height = m_steps.rows();
    const Eigen::Index width = m_steps.cols();
    const Line usable = countsByColumn(m_weights > 0);
    Floats found = Floats::Zero(count, width);
    parallelForEach(count, 1, [&](int part) {
        const float share = 1 / static_cast<float>(count);
        const Line from = usable * (share * static_cast<float>(part));
        const Line to = from + usable * share;
        std::vector<std::pair<Eigen::Index, Line>> rows; // that count, with their weights
        Line seen = Line::Zero(width);
        Line members = seen;
        const Eigen::Index end = packed ? height : height * (part + 1) / count;
        for (Eigen::Index y = packed ? 0 : height * part / count; y < end; ++y) {
            Line weight = m_weights.row(y);
            for (Eigen::Index x = 0; packed && x < width; ++x) {
                seen[x] += weight[x] > 0 ? 1.0F : 0.0F;
                weight[x] *= static_cast<float>(static_cast<int>(seen[x] > from[x]) &
                                                static_cast<int>(seen[x] <= to[x]));
            }
            if (width > 0 && weight.maxCoeff() > 0) {
                members += weight.sign();
                rows.emplace_back(y, std::move(weight));
            }
        }
        Line weight;
        // A mean first, and then one that drops the edges of things ever more firmly.
        for (const float strictness : {0.0F, 0.125F, 0.25F, 0.5F, 0.5F}) {
            Line sum = Line::Zero(width);
            Line total = sum;
            for (const auto& [y, own] : rows) {
                weight = own / (1 + strictness * own * (m_steps.row(y) - found.row(part)).square());
                sum += weight * m_steps.row(y);
                total += weight;
            }
            const float fewest = std::min(3.0F, share * static_cast<float>(height) / 2);
            found.row(part) = sum / total;
            if (strictness == 0)
                found.row(part) = (members >= fewest).select(found.row(part), NAN);
        }
    });
    return found;
}

void ColumnSteps::subtract(const Raster& stripes) {
    const Floats steps = stripes.array().rightCols(stripes.width - m_lag) -
                         stripes.array().leftCols(stripes.width - m_lag);
    if (stripes.height == 1)
        m_steps.rowwise() -= steps.row(0);
    else
        m_steps -= steps;
}

} // namespace phasor
