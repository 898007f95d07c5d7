
#include "app/steps/mask/strokes/jitter.h"
#include "app/data/polyline.h"
#include "app/data/quantile.h"

#include <Eigen/Dense>
#include <algorithm>
#include <array>
#include <utility>

namespace phasor {
namespace {

constexpr double normalMedian = 0.6745;   // of |x|, for a unit normal variable
constexpr double rayleighMedian = 1.1774; // of |x + iy|, for two of them

/// The fewer the points, the likelier that each is meant.
double mostJitter(std::span<const Point> points) {
    return 0.0004 * static_cast<double>(points.size()) * Bounds::of(points).diagonal();
}

/// The side of the square lattice that the points lie on: a pixel, at whatever zoom they were
/// drawn. Zero where there is none. It is the steps' greatest common divisor, by Euclid's method.
double latticePitch(std::span<const Point> points) {
    const double size = Bounds::of(points).diagonal();
    double pitch = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        for (double step :
             {(points[i] - points[i - 1]).real(), (points[i] - points[i - 1]).imag()}) {
            while (std::abs(step) > 1e-7 * size)
                pitch = std::abs(std::exchange(step, std::remainder(pitch, step)));
            if (pitch > 0 && pitch < 1e-4 * size)
                return 0;
        }
    return pitch;
}

/// Rounding to pixels leaves stairs, whose long flat treads the median overlooks.
double roundingJitter(std::span<const Point> points, double pitch) {
    return std::abs(pitch - 1) < 1e-6 ? 0.5 : std::min(0.5 * pitch, 2 * mostJitter(points));
}

/// Whether an outline goes from pixel to pixel and often turns, as a traced one does.
bool isStaircase(std::span<const Point> points, double pitch) {
    std::size_t turns = 0;
    std::size_t reversals = 0;
    std::array<double, 2> heading{};
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Point step = points[i + 1] - points[i];
        for (const int axis : {0, 1})
            if (const double own = axis == 0 ? step.real() : step.imag(); std::abs(own) > pitch / 2)
                reversals += own * std::exchange(heading[axis], own) < 0 ? 1 : 0;
        if (distance(points[i], points[i + 1]) > 3 * pitch)
            return false;
        turns += distance(points[i - 1] + points[i + 1], 2.0 * points[i]) > pitch / 2 ? 1 : 0;
    }
    // Stairs keep climbing, where a zigzag on a grid turns back at every tooth.
    return turns >= std::max<std::size_t>(24, points.size() / 25) && 3 * reversals < turns;
}

/// The sizes of the fourth differences of points that lie `stride` samples apart.
std::vector<double> cubicMisses(std::span<const Point> points, std::size_t stride) {
    std::vector<double> misses;
    for (std::size_t i = 2 * stride; i + 2 * stride < points.size(); ++i)
        misses.push_back(distance(points[i - 2 * stride] + 6.0 * points[i] + points[i + 2 * stride],
                                  4.0 * (points[i - stride] + points[i + stride])));
    return misses;
}

/// The noise among points that lie `stride` samples apart.
double scatterAt(std::span<const Point> points, std::size_t stride) {
    return medianOf(cubicMisses(points, stride)) / (std::sqrt(70.0) * rayleighMedian);
}

} // namespace

double penJitter(std::span<const Point> points) {
    const double measured = scatterAt(points, 1);
    return std::max(std::min(measured, 2 * mostJitter(points)),
                    roundingJitter(points, latticePitch(points)));
}

double handTremor(std::span<const Point> points) {
    // A line is judged by its length, but a long word by something nearer its letters' height.
    const Bounds bounds = Bounds::of(points);
    const bool isLine = polylineLength(points, false) < 1.5 * bounds.diagonal();
    const double most = 0.012 * std::max(std::sqrt(bounds.extent().real() * bounds.extent().imag()),
                                         isLine ? bounds.diagonal() / 2 : 0);
    // A smooth shape's scatter grows sixteenfold as the stride doubles; noise levels off.
    constexpr double noisyGrowth = 5;
    double scatter = 0;
    double here = scatterAt(points, 2);
    for (std::size_t stride = 2; 12 * stride <= points.size() && stride <= 32; stride *= 2) {
        const double wider = scatterAt(points, 2 * stride);
        if (wider < noisyGrowth * here)
            scatter = std::max(scatter, here);
        here = wider;
    }
    // Tremor crowds into a band of harmonics, where it stands higher than white noise would.
    return std::min(2 * scatter, most);
}

double outlineJitter(std::span<const Point> points, std::span<const double> knots) {
    std::vector<double> misses;
    for (std::size_t i = 2; i + 2 < points.size(); ++i) {
        const std::size_t neighbours[] = {i - 2, i - 1, i + 1, i + 2};
        Point miss;
        double variance = 1;
        for (const std::size_t a : neighbours) {
            double weight = 1;
            for (const std::size_t b : neighbours)
                if (b != a)
                    weight *= (knots[i] - knots[b]) / (knots[a] - knots[b]);
            miss += weight * (points[a] - points[i]);
            variance += weight * weight;
        }
        // Arc length absorbs the noise along the outline, so only that across it is left.
        misses.push_back(distance(miss, {}) / std::sqrt(variance));
    }
    const double measured = medianOf(std::move(misses)) / normalMedian;
    const double pitch = latticePitch(points);
    const double rounding = isStaircase(points, pitch) ? roundingJitter(points, pitch) : 0;
    return std::max(measured <= mostJitter(points) ? measured : 0, rounding);
}

bool hasMeantDetail(std::span<const Point> points) {
    constexpr std::size_t longestPeriod = 24;
    constexpr std::size_t mostJudged = 2000;
    if (isStaircase(points, latticePitch(points)) || points.size() < 12)
        return false;
    const double fine = scatterAt(points, 1);
    if (fine > mostJitter(points))
        return true;
    const std::vector<double> misses =
        cubicMisses(points.first(std::min(points.size(), mostJudged)), 1);
    // The sizes of noise differ from each other by half of their own.
    const double usual = medianOf(misses);
    for (std::size_t period = 1; period <= std::min(longestPeriod, misses.size() / 3); ++period) {
        std::vector<double> changes;
        for (std::size_t i = period; i < misses.size(); ++i)
            changes.push_back(std::abs(misses[i] - misses[i - period]));
        if (medianOf(std::move(changes)) < 0.1 * usual)
            return true;
    }

    const double middle = scatterAt(points, 2);
    const double coarse = scatterAt(points, 4);
    const double beyondChance = 1.18 + 2.2 / std::sqrt(static_cast<double>(points.size()));
    return points.size() >= 40 && middle > beyondChance * fine && coarse > beyondChance * middle &&
           coarse < 5 * middle;
}

Eigen::ArrayXd missesFromFit(const Eigen::ArrayXcd& points, const Eigen::ArrayXd& shape) {
    Eigen::MatrixX3d terms(points.size(), 3);
    terms << Eigen::VectorXd::Ones(points.size()), points.real().matrix(), shape.matrix();
    const Eigen::VectorXd heights = points.imag();
    const Eigen::Matrix3d products = terms.transpose() * terms;
    return heights - terms * (products.inverse() * (terms.transpose() * heights));
}

} // namespace phasor
