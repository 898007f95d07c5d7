#include "app/measure/image/neighbourhoods.h"

#include "app/data/progress.h"

namespace phasor {

namespace {

/// The mean over a box that reaches so far across, and so far down.
Floats meanWithin(const Floats& values, int reach, int reachDown) {
    Floats means(values.rows(), values.cols());
    const Eigen::Index width = values.cols();
    gpu::platform::preferHugePages(means.data(), means.size() * sizeof(float));
    parallelFor(values.rows(), 64, [&](Eigen::Index first, Eigen::Index last) {
        std::vector<double> sums(width + 1);
        Floats down(1, width);
        for (Eigen::Index y = first; y < last; ++y) {
            const Eigen::Index top = std::max<Eigen::Index>(y - reachDown, 0);
            const Eigen::Index bottom = std::min(y + reachDown + 1, values.rows());
            down.setZero();
            for (Eigen::Index row = top; row < bottom; ++row)
                down += values.row(row) / static_cast<float>(bottom - top);
            for (Eigen::Index x = 0; x < width; ++x)
                sums[x + 1] = sums[x] + down(0, x);
            for (Eigen::Index x = 0; x < width; ++x) {
                const Eigen::Index begin = std::max<Eigen::Index>(x - reach, 0);
                const Eigen::Index end = std::min(x + reach + 1, width);
                means(y, x) =
                    static_cast<float>(sums[end] - sums[begin]) / static_cast<float>(end - begin);
            }
        }
    });
    return means;
}

} // namespace

Floats meanAcross(const Floats& values, int reach) {
    return meanWithin(values, reach, 0);
}

Floats boxMean(const Floats& values, int reach) {
    return meanWithin(values, reach, reach);
}

Floats boxMaximum(const Floats& values, int reach) {
    Floats down = values;
    for (Eigen::Index shift = 1; shift <= reach && shift < values.rows(); ++shift) {
        const Eigen::Index rest = values.rows() - shift;
        down.topRows(rest) = down.topRows(rest).max(values.bottomRows(rest));
        down.bottomRows(rest) = down.bottomRows(rest).max(values.topRows(rest));
    }
    Floats both = down;
    for (Eigen::Index shift = 1; shift <= reach && shift < values.cols(); ++shift) {
        const Eigen::Index rest = values.cols() - shift;
        both.leftCols(rest) = both.leftCols(rest).max(down.rightCols(rest));
        both.rightCols(rest) = both.rightCols(rest).max(down.leftCols(rest));
    }
    return both;
}

} // namespace phasor
