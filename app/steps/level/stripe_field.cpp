#include "app/steps/level/stripe_field.h"

#include "app/data/progress.h"
#include "app/measure/image/neighbourhoods.h"

namespace phasor {
namespace {

/// Runs that no stripe crosses become NaN: short ones where they are clipped, and long ones at any
/// level.
void markBlankRuns(Raster& values) {
    constexpr int clippedRun = 4;
    constexpr int paddedRun = 24;
    const float lowest = values.array().minCoeff<Eigen::PropagateNumbers>();
    const float highest = values.array().maxCoeff<Eigen::PropagateNumbers>();
    for (int y = 0; y < values.height; ++y) {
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
    }
}

} // namespace

Raster turned(const Raster& picture) {
    Raster other(picture.array().transpose());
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
    const Floats light = (smooth - dark) / range;

    // A specimen's rim falls off far more steeply than a shadow does, and must not pass for one.
    constexpr int rim = 4;
    const auto isInside = (-boxMaximum(-light, rim) > 0.1F).eval();
    const auto isBright = (light > (0.7F * boxMaximum(light, rim)).max(0.1F)).eval();
    const auto above = picture.array() - dark;
    m_values.array() =
        (isKnown && (isInside || isBright)).select(above.max(0.02F * range).log(), NAN).eval();
    m_reach = Raster(isKnown.select(above * (light / 0.03F - 0.5F).max(0).min(1), 0));
}

bool StripeField::isBroad() const {
    const Floats lengths = m_values.array().isFinite().colwise().count().cast<float>();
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
    using Line = Eigen::Array<float, 1, Eigen::Dynamic>;
    const Eigen::Index height = m_steps.rows();
    const Eigen::Index width = m_steps.cols();
    const Line usable = (m_weights > 0).colwise().count().cast<float>();
    Floats found = Floats::Zero(count, width);
    parallelForEach(count, 1, [&](int part) {
        const float share = 1 / static_cast<float>(count);
        const Line from = usable * (share * static_cast<float>(part));
        const Line to = from + usable * share;
        Line total;
        Line members;
        Line weight;
        // A mean first, and then one that drops the edges of things ever more firmly.
        for (const float strictness : {0.0F, 0.125F, 0.25F, 0.5F, 0.5F}) {
            Line sum = total = members = Line::Zero(width);
            Line seen = sum;
            const Eigen::Index end = packed ? height : height * (part + 1) / count;
            for (Eigen::Index y = packed ? 0 : height * part / count; y < end; ++y) {
                weight = m_weights.row(y);
                if (packed) {
                    seen += weight.sign();
                    weight = (seen > from && seen <= to).select(weight, 0);
                }
                if (strictness == 0)
                    members += weight.sign();
                weight /= 1 + strictness * weight * (m_steps.row(y) - found.row(part)).square();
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
