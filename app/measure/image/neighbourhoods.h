#pragma once

#include "app/data/plane.h"
#include "app/data/quantile.h"
#include <numeric>

namespace phasor {

// Each takes in the values within `reach` of a place, as far as there are any.

Floats meanAcross(const Floats& values, int reach);
Floats boxMean(const Floats& values, int reach);
Floats boxMaximum(const Floats& values, int reach);

/// As quantileOf(), of the finite values at a bounded number of places.
template <class Values>
float sampledQuantile(const Eigen::ArrayBase<Values>& values, double share) {
    constexpr Eigen::Index most = 40'000;
    Eigen::Index step = values.size() / most + 1;
    while (step > 1 && std::gcd(step, values.cols()) > 1)
        ++step;
    std::vector<float> sample;
    for (Eigen::Index i = 0; i < values.size(); i += step)
        if (const float value = values(i / values.cols(), i % values.cols()); std::isfinite(value))
            sample.push_back(value);
    return quantileOf(sample, share);
}

} // namespace phasor
