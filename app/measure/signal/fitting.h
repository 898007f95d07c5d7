#pragma once

#include "app/data/quantile.h"
#include "app/measure/signal/trace.h"

#include <Eigen/Core>
#include <algorithm>
#include <cstddef>
#include <vector>

namespace phasor {

/// A straight line over sample indices.
struct Baseline {
    double level = 0; ///< the value at index 0
    double slope = 0;

    double at(std::size_t index) const { return level + slope * static_cast<double>(index); }
};

/// The least-squares line through `value(0)` to `value(count - 1)`; their mean unless `sloped`.
template <class Value>
Baseline fitTrend(std::size_t count, bool sloped, const Value& value) {
    const auto n = static_cast<double>(count);
    const double middle = (n - 1) / 2;
    const double first = value(0); // taken out so that a large baseline costs no digits
    double sum = 0;
    double moment = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double y = value(i) - first;
        sum += y;
        moment += y * (static_cast<double>(i) - middle);
    }
    const double slope = sloped && count > 1 ? 12 * moment / (n * (n * n - 1)) : 0;
    return {first + sum / n - slope * middle, slope};
}

inline double meanOver(const Trace& trace, Stretch stretch, int part = 0) {
    const auto value = [&](std::size_t i) { return trace.at(stretch.begin + i, part); };
    return fitTrend(stretch.size(), false, value).level;
}

/// Of both parts together, about their means.
inline double varianceOver(const Trace& trace, Stretch stretch) {
    double squares = 0;
    for (int part = 0; part < trace.parts(); ++part) {
        const double mean = meanOver(trace, stretch, part);
        for (std::size_t i = stretch.begin; i < stretch.end; ++i)
            squares += std::pow(trace.at(i, part) - mean, 2);
    }
    return squares / static_cast<double>(stretch.size());
}

/// Where `score` is greatest between `low` and `high`, to a millionth of their distance. A coarse
/// scan comes first, since golden-section search alone can settle on a ripple.
template <class Score>
double maximise(double low, double high, const Score& score) {
    constexpr int scanSteps = 8;
    const double step = (high - low) / scanSteps;
    double best = low;
    double bestScore = score(low);
    for (int i = 1; i <= scanSteps; ++i)
        if (const double value = score(low + i * step); value > bestScore) {
            bestScore = value;
            best = low + i * step;
        }
    constexpr double golden = 0.6180339887498949;
    double a = std::max(low, best - step);
    double b = std::min(high, best + step);
    double left = score(b - golden * (b - a));
    double right = score(a + golden * (b - a));
    for (int i = 0; i < 26; ++i) {
        if (left > right) {
            b = a + golden * (b - a);
            right = left;
            left = score(b - golden * (b - a));
        } else {
            a = b - golden * (b - a);
            left = right;
            right = score(a + golden * (b - a));
        }
    }
    return (a + b) / 2;
}

/// quantileOf(), judged by a few thousand of the values.
template <class T>
T sampledQuantile(const std::vector<T>& values, double share) {
    std::vector<T> some;
    for (std::size_t i = 0; i < values.size(); i += (values.size() / 4096) | 1)
        some.push_back(values[i]);
    return quantileOf(some, share);
}

/// Of the values within `reach` places of `centre`.
template <class T>
T medianAround(const std::vector<T>& values, std::size_t centre, std::size_t reach) {
    const std::size_t end = std::min(values.size(), centre + reach + 1);
    return medianOf(
        std::vector<T>(values.begin() + (centre - std::min(centre, reach)), values.begin() + end));
}

/// Burg's method, whose predictors are stable. The weights run from the oldest sample on.
Eigen::VectorXd burgPredictor(const Eigen::VectorXd& values, Eigen::Index highestOrder);

} // namespace phasor
