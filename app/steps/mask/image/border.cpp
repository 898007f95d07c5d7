#include "app/steps/mask/image/border.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>

namespace phasor {
namespace {

/// Parallel lines of samples in a block of floats, such as the rows of an image or its columns.
struct SampleLines {
    std::vector<std::size_t> starts;
    std::size_t length = 0;
    std::size_t step = 1; ///< from one sample of a line to the next
};

/// Continues lines beyond one of their ends. All share one linear model of their differences, so
/// what is flat stays flat, a pattern goes on in phase, and noise dies out.
class EdgePredictor {
public:
    /// Lines that are predicted together, one in each vector lane.
    static constexpr std::size_t lanes = 32;
    using Samples = Eigen::Array<float, lanes, 1>;
    enum class End { First, Last };

    /// `values` and `lines` must outlive the predictor.
    EdgePredictor(const float* values, const SampleLines& lines, End end);

    /// `count` samples, going outwards, for the lines from `firstLine` on.
    std::vector<Samples> predict(std::size_t firstLine, std::size_t count) const;

private:
    /// The sample that lies `depth` places in from the end.
    float inward(std::size_t line, std::size_t depth) const {
        const std::size_t index = m_end == End::First ? depth : m_lines.length - 1 - depth;
        return m_values[m_lines.starts[line] + index * m_lines.step];
    }
    void fit();

    const float* m_values;
    const SampleLines& m_lines;
    End m_end;
    std::vector<float> m_weights; ///< of the latest differences, the oldest first
};

constexpr std::size_t longestMemory = 64;
constexpr std::size_t fittedLines = 48;
constexpr std::size_t fittedDepth = 512;

using Samples = EdgePredictor::Samples;

/// Adds the products of every two samples that lie in one window of `line`, over all windows.
void addCovariance(const Eigen::VectorXd& line, Eigen::MatrixXd& covariance) {
    const Eigen::Index size = covariance.rows();
    const Eigen::Index windows = line.size() - size + 1;
    for (Eigen::Index lag = 0; lag < size; ++lag) {
        double sum = line.head(windows).dot(line.segment(lag, windows));
        for (Eigen::Index i = 0; i + lag < size; ++i) {
            if (i > 0)
                sum += line[windows + i - 1] * line[windows + i - 1 + lag] -
                       line[i - 1] * line[i - 1 + lag];
            covariance(i + lag, i) += sum;
        }
    }
}

/// Far from the edge, the level follows the mirror image, so that one odd row at the very edge does
/// not fill the margin. The correction is too smooth to disturb a pattern.
void followMirroredLevel(const std::vector<Samples>& inside, std::vector<Samples>& outside) {
    Samples once = Samples::Zero();
    Samples twice = once;
    Samples thrice = once;
    // A wide margin is for a narrow filter, which a quick correction would upset.
    const float lag = std::max(6.0F, static_cast<float>(outside.size()) / 16);
    for (std::size_t i = 0; i < outside.size(); ++i) {
        const std::size_t folded = i % (2 * inside.size());
        const Samples& mirror = inside[std::min(folded, 2 * inside.size() - 1 - folded)];
        const float rate = 1 / (lag + static_cast<float>(i) / 3);
        once += rate * (mirror - outside[i] - once);
        twice += rate * (once - twice);
        thrice += rate * (twice - thrice);
        outside[i] += thrice;
    }
}

EdgePredictor::EdgePredictor(const float* values, const SampleLines& lines, End end)
    : m_values(values), m_lines(lines), m_end(end) {
    fit();
}

// Least squares, forwards and backwards, which is exact for pure waves.
void EdgePredictor::fit() {
    const std::size_t differences = std::min(m_lines.length - 1, fittedDepth);
    const std::size_t lineCount = std::min(m_lines.starts.size(), fittedLines);
    const auto order = static_cast<Eigen::Index>(
        std::min({longestMemory, differences / 3, differences * lineCount / 16}));
    if (order == 0)
        return;
    Eigen::MatrixXd lower = Eigen::MatrixXd::Zero(order + 1, order + 1);
    Eigen::VectorXd line(differences);
    for (std::size_t i = 0; i < lineCount; ++i) {
        const std::size_t index = (2 * i + 1) * m_lines.starts.size() / (2 * lineCount);
        for (Eigen::Index depth = 0; depth < line.size(); ++depth)
            line[depth] = static_cast<double>(inward(index, depth)) - inward(index, depth + 1);
        addCovariance(line, lower);
    }
    const Eigen::MatrixXd forward = lower.selfadjointView<Eigen::Lower>();
    Eigen::MatrixXd both = forward + forward.reverse();
    if (!(both.trace() > 0) || !both.allFinite())
        return;
    // The ridge picks the smallest weights where many would fit.
    both.diagonal().array() += 1e-7 * both.trace() / static_cast<double>(order);
    const Eigen::VectorXd weights =
        both.topLeftCorner(order, order).llt().solve(both.col(order).head(order));
    m_weights.assign(weights.begin(), weights.end());
}

std::vector<Samples> EdgePredictor::predict(std::size_t firstLine, std::size_t count) const {
    const std::size_t order = m_weights.size();
    std::vector<Samples> inside(std::min(m_lines.length, std::max(count, order + 1)),
                                Samples::Zero());
    const std::size_t used = std::min(lanes, m_lines.starts.size() - firstLine);
    for (std::size_t depth = 0; depth < inside.size(); ++depth)
        for (std::size_t lane = 0; lane < used; ++lane)
            inside[depth][lane] = inward(firstLine + lane, depth);

    // A line that the shared model does not suit is held near its own range.
    Samples low = inside[0];
    Samples high = inside[0];
    for (const Samples& samples : inside) {
        low = low.min(samples);
        high = high.max(samples);
    }
    const Samples slack = (high - low) / 4;

    std::vector<Samples> steps(order + count);
    for (std::size_t i = 0; i < order; ++i)
        steps[i] = inside[order - 1 - i] - inside[order - i];
    std::vector<Samples> outside(count);
    Samples level = inside[0];
    for (std::size_t i = 0; i < count; ++i) {
        Samples step = Samples::Zero();
        for (std::size_t k = 0; k < order; ++k)
            step += m_weights[k] * steps[i + k];
        outside[i] = (level + step).max(low - slack).min(high + slack);
        steps[order + i] = outside[i] - level;
        level = outside[i];
    }
    followMirroredLevel(inside, outside);
    return outside;
}

/// Up to this many samples, a wide margin is cheap enough to have always.
constexpr std::size_t smallImage = std::size_t{1} << 20;

/// The margins, in pixels, that the narrowest pass band and the narrowest other shape call for.
struct Reach {
    double bands = 0;
    double shapes = 0;
    double ringing = 0; ///< for a band that is narrow against its frequency

    void add(const gpu::PassBand& band) {
        for (const auto& edge : {band.low, band.high})
            if (edge)
                bands = std::max(bands, 2 / *edge);
        if (!band.low || !band.high)
            return;
        const double width = std::max(*band.high - *band.low, 1e-9);
        addWidth(width / 2);
        if (width < *band.low / 2)
            ringing = std::max(ringing, 12 / width);
    }
    void add(const gpu::Fan& fan) { addWidth(fan.from * fan.halfOpening * 4); }
    void add(const gpu::Strip& strip) { addWidth(std::min(strip.halfWidth, strip.from)); }
    template <class Round>
    void add(const std::vector<Round>& rounds) {
        for (const Round& round : rounds)
            addWidth(round.radius);
    }
    void addWidth(double halfWidth) { shapes = std::max(shapes, 1 / std::max(halfWidth, 1e-9)); }
};

std::size_t marginFor(std::size_t length, const Reach& reach, bool isSmall) {
    constexpr std::size_t least = 32;
    const std::size_t half = std::max(length / 2, least);
    if (reach.bands > static_cast<double>(half))
        return std::max(length, least);
    if (!isSmall)
        for (const std::size_t margin : {128, 768})
            if (std::max(reach.bands, reach.shapes) <= static_cast<double>(margin))
                return std::min(margin, half);
    return half;
}

/// A narrow band may ring for longer than a picture is wide. The margin for that comes in powers
/// of two, so that a drag seldom changes it, and is bounded by what it costs.
std::size_t ringingMargin(const gpu::Shape& shape, const Reach& reach) {
    constexpr std::size_t mostSamples = 12'000'000;
    const std::size_t width = shape.back();
    const std::size_t height = shape[shape.size() - 2];
    const std::size_t pages = gpu::elementCount(shape) / (width * height);
    std::size_t margin = 0;
    for (std::size_t next = 64; static_cast<double>(margin) < 0.8 * reach.ringing &&
                                pages * (width + next) * (height + next) <= mostSamples;
         next *= 2)
        margin = next;
    return margin;
}

/// An even length, which suits a real transform.
std::size_t fastEvenLength(std::size_t length) {
    return 2 * gpu::fastLength((length + 1) / 2);
}

/// Each end's prediction holds for a third of the margin, and they blend over the middle third.
void fillMargin(float* values, const SampleLines& lines, std::size_t margin,
                const Progress& progress) {
    if (margin == 0)
        return;
    const std::size_t reach = margin - margin / 3;
    const std::size_t blendStart = margin / 3;
    std::vector<float> weights(reach, 1);
    for (std::size_t i = blendStart; i < reach; ++i) {
        const float t =
            (static_cast<float>(i - blendStart) + 0.5F) / static_cast<float>(reach - blendStart);
        weights[i] = 1 - t * t * (3 - 2 * t);
    }
    const EdgePredictor after(values, lines, EdgePredictor::End::Last);
    const EdgePredictor before(values, lines, EdgePredictor::End::First);

    constexpr std::size_t lanes = EdgePredictor::lanes;
    const std::size_t groups = (lines.starts.size() + lanes - 1) / lanes;
    parallelFor(groups, 1 + 512 / margin, [&](std::size_t begin, std::size_t end) {
        for (std::size_t first = begin * lanes; first < end * lanes; first += lanes) {
            progress.checkCancelled();
            const auto onward = after.predict(first, reach);
            const auto backward = before.predict(first, reach);
            const std::size_t count = std::min(lanes, lines.starts.size() - first);
            for (std::size_t i = 0; i < margin; ++i) {
                const float weight = i < reach ? weights[i] : 0;
                const auto& ahead = onward[std::min(i, reach - 1)];
                const auto& behind = backward[std::min(margin - 1 - i, reach - 1)];
                float* out = values + (lines.length + i) * lines.step;
                for (std::size_t lane = 0; lane < count; ++lane)
                    out[lines.starts[first + lane]] =
                        weight * ahead[lane] + (1 - weight) * behind[lane];
            }
        }
    });
}

} // namespace

gpu::Shape paddedShape(const gpu::Shape& shape, const gpu::Mask& mask,
                       const gpu::Spacing& spacing) {
    Reach reach;
    for (const gpu::MaskLayer& layer : mask)
        std::visit([&](const auto& held) { reach.add(held); }, layer.shape);
    gpu::Shape padded = shape;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const std::size_t length = shape[axis];
        if (length == 1)
            continue;
        if (axis + 3 == shape.size()) {
            const bool reachesFar = reach.bands / spacing.slices > static_cast<double>(length) / 2;
            padded[axis] =
                fastEvenLength(length + std::max<std::size_t>(reachesFar ? length : length / 2, 4));
        } else {
            padded[axis] = fastEvenLength(
                length +
                std::max(ringingMargin(shape, reach),
                         marginFor(length, reach, gpu::elementCount(shape) <= smallImage)));
        }
    }
    return padded;
}

void fillMargins(std::span<float> values, const gpu::Shape& shape, const gpu::Shape& padded,
                 const Progress& progress) {
    // From the fastest axis to the slowest, each continuing the margins of those before it.
    std::size_t step = 1;
    for (std::size_t axis = shape.size(); axis-- > 0; step *= padded[axis]) {
        if (padded[axis] == shape[axis])
            continue;
        SampleLines lines{.length = shape[axis], .step = step};
        const std::size_t slices = axis == 2 ? shape[0] : 1;
        const std::size_t rows = axis > 0 ? shape[axis - 1] : 1;
        for (std::size_t slice = 0; slice < slices; ++slice)
            for (std::size_t row = 0; row < rows; ++row)
                for (std::size_t inner = 0; inner < step; ++inner)
                    lines.starts.push_back(
                        (slice * padded[shape.size() - 2] + row) * padded[axis] * step + inner);
        fillMargin(values.data(), lines, padded[axis] - shape[axis], progress);
    }
}

} // namespace phasor
