#include "app/formats/signals/spacing.h"

#include <algorithm>
#include <cmath>

namespace phasor {

StepSizes::StepSizes(const std::vector<double>& sorted) {
    std::vector<double> sample;
    const std::size_t stride = (sorted.size() / 100'000) | 1;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        const double step = sorted[i] - sorted[i - 1];
        repeats += step == 0;
        longest = std::max(longest, step);
        if (step > 0)
            shortest = std::min(shortest, step);
        if (step > 0 && (sample.empty() || i % stride == 0))
            sample.push_back(step);
    }
    const auto middle = sample.begin() + static_cast<std::ptrdiff_t>((sample.size() - 1) / 2);
    std::nth_element(sample.begin(), middle, sample.end());
    median = *middle;
}

double largestMagnitude(const std::vector<double>& sorted) {
    return std::max(std::abs(sorted.front()), std::abs(sorted.back()));
}

double printedQuantum(const std::vector<double>& sorted) {
    std::vector<double> largest;
    const bool fromBack = std::abs(sorted.back()) >= std::abs(sorted.front());
    for (std::size_t i = 0; i < sorted.size() && largest.size() < 32; ++i) {
        const double value = sorted[fromBack ? sorted.size() - 1 - i : i];
        if (largest.empty() || value != largest.back())
            largest.push_back(value);
    }
    const double size = largestMagnitude(sorted);
    const int top = static_cast<int>(std::floor(std::log10(size)));
    for (int exponent = top; exponent > top - 14; --exponent) {
        const double quantum = std::pow(10.0, exponent);
        if (quantum <= 1.001 * (sorted.back() - sorted.front()) &&
            std::ranges::all_of(largest, [&](double value) {
                return std::abs(std::remainder(value, quantum)) <=
                       std::max(1e-15 * size, 1e-6 * quantum);
            }))
            return quantum;
    }
    return 0;
}

double scatterAboutLine(const std::vector<double>& positions, double step) {
    double low = 0;
    double high = 0;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const double residual = positions[i] - positions.front() - static_cast<double>(i) * step;
        low = std::min(low, residual);
        high = std::max(high, residual);
    }
    return high - low;
}

double leastSquaresStep(const std::vector<double>& positions, double guess) {
    const auto count = static_cast<double>(positions.size());
    double moment = 0;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const auto index = static_cast<double>(i);
        moment += (index - (count - 1) / 2) * (positions[i] - positions.front() - index * guess);
    }
    return guess + 12 * moment / (count * (count * count - 1));
}

std::optional<double> stepBetweenTicks(const std::vector<double>& sorted) {
    const auto first = std::ranges::upper_bound(sorted, sorted.front());
    const auto last = std::ranges::lower_bound(sorted, sorted.back());
    if (last <= first || StepSizes(sorted).repeats * 2 < sorted.size())
        return std::nullopt;
    return (*last - *first) / static_cast<double>(last - first);
}

std::vector<double> gridIndices(const std::vector<double>& positions, double& step) {
    double singleSpan = 0;
    double singles = 0;
    for (std::size_t i = 1; i < positions.size(); ++i)
        if (const double gap = positions[i] - positions[i - 1]; std::abs(gap / step - 1) < 0.45) {
            singleSpan += gap;
            ++singles;
        }
    step = singles > 0 ? singleSpan / singles : step;
    std::vector<double> indices(positions.size());
    for (std::size_t i = 1; i < positions.size(); ++i)
        indices[i] = indices[i - 1] + std::round((positions[i] - positions[i - 1]) / step);
    step = (positions.back() - positions.front()) / indices.back();
    return indices;
}

} // namespace phasor
