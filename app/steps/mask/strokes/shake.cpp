#include "app/steps/mask/strokes/shake.h"

#include "app/data/plane.h"
#include "app/data/quantile.h"
#include "app/steps/mask/strokes/jitter.h"

#include <numbers>

namespace phasor {
namespace {

constexpr std::size_t shakeSamples = 1024;

/// How far the curve lies to the side of a cubic through the places 1 and 2 strides away.
std::vector<double> sidewaysMisses(const std::vector<Point>& curve, bool closed,
                                   std::size_t stride) {
    const std::size_t size = curve.size();
    const auto at = [&](std::size_t index) { return curve[index % size]; };
    std::vector<double> misses;
    for (std::size_t i = 0; i < (closed ? size : size - 4 * stride); ++i) {
        const Point along =
            at(i + 4 * stride) - at(i) + 2.0 * (at(i + 3 * stride) - at(i + stride));
        const Point miss = at(i) + 6.0 * at(i + 2 * stride) + at(i + 4 * stride) -
                           4.0 * (at(i + stride) + at(i + 3 * stride));
        misses.push_back(cross(along, miss) / std::max(distance(along, {}), 1e-300) /
                         std::sqrt(70.0));
    }
    return misses;
}

double sizeAt(std::span<const double> misses, double share) {
    std::vector<double> sizes(misses.size());
    arrayOf(sizes) = arrayOf(misses).abs();
    return quantileOf(sizes, share);
}

/// Spread as Gaussian noise is, in every quarter alike. A designed curve has calm and busy parts.
bool isEverywhereAlike(std::span<const double> misses, double calmest = 0.35) {
    const double usual = sizeAt(misses, 0.5);
    for (std::size_t quarter = 0; quarter < 4; ++quarter)
        if (sizeAt(misses.subspan(misses.size() / 4 * quarter, misses.size() / 4), 0.5) <
            calmest * usual)
            return false;
    return sizeAt(misses, 0.2) > 0.22 * usual;
}

/// From one crossing of zero to the next.
struct Swing {
    double samples = 0;
    double height = 0;
};

std::vector<Swing> swingsOf(const Eigen::ArrayXd& misses) {
    const double least = std::sqrt(misses.square().mean()) / 3;
    std::vector<Swing> swings;
    double side = 0;
    for (const double miss : misses) {
        if (std::abs(miss) > least && miss * side <= 0) {
            side = miss;
            swings.emplace_back();
        }
        if (!swings.empty())
            swings.back() = {swings.back().samples + 1,
                             std::max(swings.back().height, std::abs(miss))};
    }
    return swings;
}

/// Teeth are as high as their neighbours, even where their spacing drifts. The heights of random
/// wobbles differ by about half.
bool hasEvenTeeth(const std::vector<Point>& curve, std::size_t stride) {
    const auto reach = static_cast<Eigen::Index>(4 * stride);
    const Eigen::ArrayXd offsets = Eigen::ArrayXd::LinSpaced(2 * reach + 1, -4, 4);
    const auto bell = [&](double variance) -> Eigen::ArrayXd {
        const Eigen::ArrayXd weights = (-offsets.square() / (2 * variance)).exp();
        return weights / weights.sum();
    };
    // The second bell makes up for the first one's cutting of bends.
    const Eigen::ArrayXd smoothing = 2 * bell(1) - bell(2);
    const Eigen::ArrayXd sloping = offsets * bell(1);
    Eigen::ArrayXd misses(std::ssize(curve) - 2 * reach);
    for (Eigen::Index i = 0; i < misses.size(); ++i) {
        const Eigen::Map<const Eigen::ArrayXcd> around(&curve[i], offsets.size());
        const Point along = (around * sloping).sum();
        misses[i] = cross(along, around[reach] - (around * smoothing).sum()) /
                    std::max(distance(along, {}), 1e-300);
    }
    const std::vector<Swing> swings = swingsOf(misses);
    std::vector<double> changes;
    for (std::size_t i = 2; i < swings.size(); ++i)
        changes.push_back(std::abs(std::log(swings[i].height / swings[i - 2].height)));
    return changes.empty() || medianOf(std::move(changes)) < 0.25;
}

/// Further on, or mirrored.
bool repeatsItself(std::span<const double> misses, std::size_t stride) {
    const double most = 3 * sizeAt(misses, 0.5);
    const Eigen::VectorXd clipped = arrayOf(misses).min(most).max(-most);
    const Eigen::VectorXd reversed = clipped.reverse();
    const Eigen::Index size = clipped.size();
    const double beyondChance = std::min(
        0.85, 0.25 + 5 * std::sqrt(static_cast<double>(stride) / static_cast<double>(size)));
    const auto likeness = [&](const Eigen::VectorXd& first, const Eigen::VectorXd& second,
                              Eigen::Index lag) {
        const auto a = first.head(size - lag);
        const auto b = second.tail(size - lag);
        return std::abs(a.dot(b)) / (a.norm() * b.norm());
    };
    for (Eigen::Index lag = 0; lag <= size / 2; ++lag)
        if ((lag >= 4 * static_cast<Eigen::Index>(stride) &&
             likeness(clipped, clipped, lag) > beyondChance) ||
            likeness(clipped, reversed, lag) > 0.93 || likeness(reversed, clipped, lag) > 0.93)
            return true;
    return false;
}

} // namespace

Shake Shake::of(const StrokePath& path) {
    constexpr double faintest =
        4e-4; // of the stroke's size; less is the facets of a flattened curve
    const double length = polylineLength(path.vertices, false);
    constexpr double fewestCells = 40;
    if (static_cast<double>(path.segments()) < fewestCells)
        return {};
    const std::size_t count = shakeSamples * (path.segments() > 4 * shakeSamples ? 4 : 1);
    const std::vector<Point> curve = path.sample(count, path.closed ? count : count - 1);
    const auto strideAt = [](int step) {
        return static_cast<std::size_t>(std::lround(2 * std::pow(std::numbers::sqrt2, step)));
    };
    std::vector<double> scatters;
    for (int step = 0; strideAt(step) <= count / 6; ++step)
        scatters.push_back(sizeAt(sidewaysMisses(curve, path.closed, strideAt(step)), 0.5) /
                           0.6745);

    for (int step = 0; step + 3 < std::ssize(scatters); ++step) {
        const double cells = static_cast<double>(count) / static_cast<double>(strideAt(step));
        const double size =
            std::max(scatters[step], std::min(scatters[step + 1], 1.4 * scatters[step]));
        if (cells < fewestCells || size > 0.012 * path.size || size * cells > 0.6 * length)
            break;
        if (size < faintest * path.size || scatters[step + 2] > 1.35 * scatters[step] ||
            std::min(scatters[step + 3], scatters[step + 2]) > 1.5 * scatters[step])
            continue;
        // A coast's scatter only pauses, and grows on.
        if (cells >= 120 && step + 4 < std::ssize(scatters) && scatters[step + 4] > 1.35 * size)
            continue;
        const std::vector<double> misses = sidewaysMisses(curve, path.closed, strideAt(step));
        const std::size_t finer = strideAt(std::max(0, step - 2));
        return isEverywhereAlike(misses) && !hasEvenTeeth(curve, strideAt(step)) &&
                       !repeatsItself(misses, strideAt(step)) &&
                       !repeatsItself(sidewaysMisses(curve, path.closed, finer), finer)
                   ? Shake{size, cells}
                   : Shake();
    }
    return {};
}

Shake Shake::ofLine(const StrokePath& path, bool byPen) {
    constexpr double widest = 0.02; // of the line's length
    const Eigen::Index fewestCrossings = byPen ? 6 : 14;
    const Point chord = path.vertices.back() - path.vertices.front();
    if (path.segments() < 30 || polylineLength(path.vertices, false) > 1.5 * std::abs(chord) ||
        path.size > 1.05 * std::abs(chord))
        return {};
    const std::vector<Point> curve = path.sample(shakeSamples, shakeSamples - 1);
    const Eigen::ArrayXcd points =
        (Eigen::Map<const Eigen::ArrayXcd>(curve.data(), shakeSamples) - curve.front()) / chord;
    // The line itself may bow.
    const Eigen::ArrayXd misses = missesFromFit(points, points.real().square());
    const double size = std::sqrt(misses.square().mean());

    std::vector<double> swings;
    for (const Swing& swing : swingsOf(misses))
        swings.push_back(swing.samples);
    if (size > widest || std::ssize(swings) <= fewestCrossings ||
        !isEverywhereAlike({misses.data(), shakeSamples}, 0.2))
        return {};
    // A wave that is meant keeps its step.
    const Eigen::ArrayXd whole = arrayOf(swings).segment(1, std::ssize(swings) - 2);
    if (std::sqrt((whole - whole.mean()).square().mean()) < 0.3 * whole.mean())
        return {};
    return {size * std::abs(chord), static_cast<double>(swings.size())};
}

} // namespace phasor
