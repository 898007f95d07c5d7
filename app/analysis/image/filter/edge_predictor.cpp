#include "app/analysis/image/filter/edge_predictor.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace phasor {
namespace {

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
    Samples once{};
    Samples twice{};
    Samples thrice{};
    // A wide margin is for a narrow filter, which a quick correction would upset.
    const float lag = std::max(6.0F, static_cast<float>(outside.size()) / 16);
    for (std::size_t i = 0; i < outside.size(); ++i) {
        const std::size_t folded = i % (2 * inside.size());
        const Samples& mirror = inside[std::min(folded, 2 * inside.size() - 1 - folded)];
        const float rate = 1 / (lag + static_cast<float>(i) / 3);
        for (std::size_t lane = 0; lane < mirror.size(); ++lane) {
            once[lane] += rate * (mirror[lane] - outside[i][lane] - once[lane]);
            twice[lane] += rate * (once[lane] - twice[lane]);
            thrice[lane] += rate * (twice[lane] - thrice[lane]);
            outside[i][lane] += thrice[lane];
        }
    }
}

} // namespace

EdgePredictor::EdgePredictor(const float* values, const SampleLines& lines, End end)
    : m_values(values), m_lines(lines), m_end(end) {
    fit();
}

// Least squares, forwards and backwards, which is exact for pure sinusoids.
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
    std::vector<Samples> inside(std::min(m_lines.length, std::max(count, order + 1)));
    const std::size_t used = std::min(lanes, m_lines.starts.size() - firstLine);
    for (std::size_t depth = 0; depth < inside.size(); ++depth)
        for (std::size_t lane = 0; lane < used; ++lane)
            inside[depth][lane] = inward(firstLine + lane, depth);

    // A line that the shared model does not suit is held near its own range.
    Samples low = inside[0];
    Samples high = inside[0];
    for (const Samples& samples : inside)
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            low[lane] = std::min(low[lane], samples[lane]);
            high[lane] = std::max(high[lane], samples[lane]);
        }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const float slack = (high[lane] - low[lane]) / 4;
        low[lane] -= slack;
        high[lane] += slack;
    }

    std::vector<Samples> steps(order + count);
    for (std::size_t i = 0; i < order; ++i)
        for (std::size_t lane = 0; lane < lanes; ++lane)
            steps[i][lane] = inside[order - 1 - i][lane] - inside[order - i][lane];
    std::vector<Samples> outside(count);
    Samples level = inside[0];
    for (std::size_t i = 0; i < count; ++i) {
        Eigen::Array<float, lanes, 1> step = Eigen::Array<float, lanes, 1>::Zero();
        for (std::size_t k = 0; k < order; ++k)
            step += m_weights[k] * Eigen::Array<float, lanes, 1>::Map(steps[i + k].data());
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const float next = std::min(high[lane], std::max(low[lane], level[lane] + step[lane]));
            steps[order + i][lane] = next - level[lane];
            level[lane] = next;
        }
        outside[i] = level;
    }
    followMirroredLevel(inside, outside);
    return outside;
}

} // namespace phasor
