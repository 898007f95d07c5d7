#include "app/measure/image/neighbourhoods.h"

#include "app/data/progress.h"

namespace phasor {

Floats meanAcross(const Floats& values, int reach) {
    Floats means(values.rows(), values.cols());
    const Eigen::Index width = values.cols();
    parallelFor(values.rows(), 64, [&](Eigen::Index first, Eigen::Index last) {
        std::vector<double> sums(width + 1);
        for (Eigen::Index y = first; y < last; ++y) {
            for (Eigen::Index x = 0; x < width; ++x)
                sums[x + 1] = sums[x] + values(y, x);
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

Floats boxMean(const Floats& values, int reach) {
    Floats down = Floats::Zero(values.rows(), values.cols());
    parallelForEach(values.rows(), 64, [&](Eigen::Index y) {
        const Eigen::Index begin = std::max<Eigen::Index>(y - reach, 0);
        const Eigen::Index end = std::min(y + reach + 1, values.rows());
        for (Eigen::Index row = begin; row < end; ++row)
            down.row(y) += values.row(row) / static_cast<float>(end - begin);
    });
    return meanAcross(down, reach);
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
