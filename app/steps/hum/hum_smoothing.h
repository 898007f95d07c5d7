#pragma once

#include <Eigen/Core>
#include <algorithm>

namespace phasor {

/// Sums over `reach` places to either side, under a triangle whose peak is 1.
template <class Array>
Array underTriangle(Array values, Eigen::Index reach) {
    const Eigen::Index size = values.size();
    const Eigen::Index half = reach / 2;
    // Zeros at the ends keep the triangle whole there.
    Array padded = Array::Zero(size + 2 * half);
    padded.segment(half, size) = values;
    Array sums = Array::Zero(padded.size() + 1);
    for (int pass = 0; pass < 2; ++pass) {
        for (Eigen::Index i = 0; i < padded.size(); ++i)
            sums[i + 1] = sums[i] + padded[i];
        for (Eigen::Index i = 0; i < padded.size(); ++i)
            padded[i] = sums[std::min(padded.size(), i + half + 1)] -
                        sums[std::max<Eigen::Index>(0, i - half)];
    }
    return padded.segment(half, size) / static_cast<double>(2 * half + 1);
}

/// Each with its four neighbours. Unlike running sums, it keeps the digits of a quiet place.
inline Eigen::ArrayXd steadied(const Eigen::ArrayXd& powers) {
    const auto at = [&](Eigen::Index i) {
        return powers[std::clamp<Eigen::Index>(i, 0, powers.size() - 1)];
    };
    return Eigen::ArrayXd::NullaryExpr(powers.size(), [&](Eigen::Index i) {
        return (6 * at(i) + 4 * (at(i - 1) + at(i + 1)) + at(i - 2) + at(i + 2)) / 16;
    });
}

} // namespace phasor
