#include "app/analysis/signal/transient.h"

#include "app/analysis/signal/fitting.h"

#include <numeric>

namespace phasor {

bool taperMisweighsTransient(const Trace& trace, Stretch stretch, const std::vector<double>& taper,
                             std::size_t hop) {
    constexpr std::size_t shortestBlock = 4;
    constexpr double leastShare = 0.15;
    const std::size_t segment = taper.size();
    const std::size_t blocks = stretch.size() / std::max(segment / 32, shortestBlock);
    if (blocks < 8)
        return false;

    // About each block's own mean, so that a drift is no transient.
    const auto edgeOf = [&](std::size_t block) { return stretch.size() * block / blocks; };
    std::vector<double> variances(blocks);
    for (std::size_t b = 0; b < blocks; ++b)
        variances[b] =
            varianceOver(trace, {stretch.begin + edgeOf(b), stretch.begin + edgeOf(b + 1)});
    // A steady signal's blocks stay under 3 times their median, give or take what chance adds.
    const double steady = medianOf(variances) * (3 + 40 / static_cast<double>(edgeOf(1)));

    double all = 0;
    double allWeight = 0;
    double excess = 0;
    double weighedExcess = 0;
    for (std::size_t b = 0; b < blocks; ++b) {
        const std::size_t middle = (edgeOf(b) + edgeOf(b + 1)) / 2;
        double weight = 0;
        for (std::size_t s = middle < segment ? 0 : (middle - segment) / hop + 1;
             s * hop <= std::min(middle, stretch.size() - segment); ++s)
            weight += std::pow(taper[middle - s * hop], 2);
        const double own = variances[b] > steady ? variances[b] : 0;
        all += variances[b];
        allWeight += weight;
        excess += own;
        weighedExcess += own * weight;
    }
    const double fair = excess * allWeight / static_cast<double>(blocks);
    return excess > leastShare * all && (weighedExcess < fair / 2 || weighedExcess > 2 * fair);
}

} // namespace phasor
