#include "app/data/holes.h"

#include "app/data/progress.h"

#include <cmath>

namespace phasor {
namespace {

/// The mean of the values in each block of 2 x 2; NaN where it has none.
Raster halved(const Plane& plane) {
    Raster half((plane.width + 1) / 2, (plane.height + 1) / 2);
    parallelForEach(half.height, 256, [&](int y) {
        const float* upper = plane.row(2 * y);
        const float* lower = plane.row(std::min(2 * y + 1, plane.height - 1));
        for (int x = 0, left = 0; x < half.width; ++x, left += 2) {
            const int right = std::min(left + 1, plane.width - 1);
            float sum = 0;
            float count = 0;
            for (const float value : {upper[left], upper[right], lower[left], lower[right]})
                if (std::isfinite(value))
                    std::tie(sum, count) = std::pair(sum + value, count + 1);
            half.row(y)[x] = count > 0 ? sum / count : NAN;
        }
    });
    return half;
}

struct Gap {
    int y;
    int begin;
    int end;
};

std::vector<Gap> gapsIn(const Plane& plane) {
    const auto isFinite = [](float value) { return std::isfinite(value); };
    std::vector<Gap> gaps;
    for (int y = 0; y < plane.height; ++y) {
        float* const row = plane.row(y);
        float* const last = row + plane.width;
        for (float* at = row; (at = std::find_if_not(at, last, isFinite)) != last;) {
            float* const begin = std::exchange(at, std::find_if(at, last, isFinite));
            gaps.push_back({y, static_cast<int>(begin - row), static_cast<int>(at - row)});
        }
    }
    return gaps;
}

} // namespace

// The holes start from a filled plane of half the size, and then relax towards their neighbours.
void fillHoles(const Plane& plane) {
    constexpr int sweeps = 4;
    const std::vector<Gap> gaps = gapsIn(plane);
    if (gaps.empty())
        return;
    if (plane.width == 1 && plane.height == 1) {
        *plane.row(0) = 0;
        return;
    }
    Raster half = halved(plane);
    fillHoles(half.plane());
    for (const Gap& gap : gaps)
        for (int x = gap.begin; x < gap.end; ++x)
            plane.row(gap.y)[x] = half.row(gap.y / 2)[x / 2];
    for (int sweep = 0; sweep < sweeps; ++sweep)
        for (const Gap& gap : gaps) {
            float* row = plane.row(gap.y);
            const float* above = plane.row(std::max(gap.y - 1, 0));
            const float* below = plane.row(std::min(gap.y + 1, plane.height - 1));
            for (int x = gap.begin; x < gap.end; ++x)
                row[x] = (row[std::max(x - 1, 0)] +
                          (row[std::min(x + 1, plane.width - 1)] + above[x] + below[x])) /
                         4;
        }
}

} // namespace phasor
