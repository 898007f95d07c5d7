#pragma once

#include <Eigen/Core>

#include <array>

// The orthonormal 8-point DCT-II, of eight rows at once.

namespace phasor::cosine {

using Row = Eigen::Array<float, 8, 1>;
using Block = std::array<Row, 8>;

// cos(k pi / 16) / 2
inline constexpr float c1 = 0.49039264F;
inline constexpr float c2 = 0.46193977F;
inline constexpr float c3 = 0.41573481F;
inline constexpr float c4 = 0.35355339F;
inline constexpr float c5 = 0.27778512F;
inline constexpr float c6 = 0.19134172F;
inline constexpr float c7 = 0.09754516F;

/// Transforms down the columns of the eight rows that start at `x`.
EIGEN_ALWAYS_INLINE Block forward(const Row* x) {
    const Row s0 = x[0] + x[7], s1 = x[1] + x[6], s2 = x[2] + x[5], s3 = x[3] + x[4];
    const Row d0 = x[0] - x[7], d1 = x[1] - x[6], d2 = x[2] - x[5], d3 = x[3] - x[4];
    const Row e0 = s0 + s3, e1 = s1 + s2, e2 = s0 - s3, e3 = s1 - s2;
    return {c4 * (e0 + e1),    c1 * d0 + c3 * d1 + c5 * d2 + c7 * d3,
            c2 * e2 + c6 * e3, c3 * d0 - c7 * d1 - c1 * d2 - c5 * d3,
            c4 * (e0 - e1),    c5 * d0 - c1 * d1 + c7 * d2 + c3 * d3,
            c6 * e2 - c2 * e3, c7 * d0 - c5 * d1 + c3 * d2 - c1 * d3};
}

EIGEN_ALWAYS_INLINE Block inverse(const Block& y) {
    const Row e0 = c4 * (y[0] + y[4]), e1 = c4 * (y[0] - y[4]);
    const Row e2 = c2 * y[2] + c6 * y[6], e3 = c6 * y[2] - c2 * y[6];
    const Row s0 = e0 + e2, s1 = e1 + e3, s2 = e1 - e3, s3 = e0 - e2;
    const Row d0 = c1 * y[1] + c3 * y[3] + c5 * y[5] + c7 * y[7];
    const Row d1 = c3 * y[1] - c7 * y[3] - c1 * y[5] - c5 * y[7];
    const Row d2 = c5 * y[1] - c1 * y[3] + c7 * y[5] + c3 * y[7];
    const Row d3 = c7 * y[1] - c5 * y[3] + c3 * y[5] - c1 * y[7];
    return {s0 + d0, s1 + d1, s2 + d2, s3 + d3, s3 - d3, s2 - d2, s1 - d1, s0 - d0};
}

/// The rows of the identity matrix.
inline Block identity() {
    Block rows;
    for (int i = 0; i < 8; ++i)
        rows[i] = Eigen::Matrix<float, 8, 1>::Unit(i).array();
    return rows;
}

/// The rows of `matrix`, weighted by the eight `values`.
EIGEN_ALWAYS_INLINE Row mix(const Block& matrix, const float* values) {
    return (matrix[0] * values[0] + matrix[1] * values[1] + matrix[2] * values[2] +
            matrix[3] * values[3]) +
           (matrix[4] * values[4] + matrix[5] * values[5] + matrix[6] * values[6] +
            matrix[7] * values[7]);
}

/// With mix(), these transform along one row.
inline const Block analysis = inverse(identity());
inline const Block synthesis = forward(identity().data());

} // namespace phasor::cosine
