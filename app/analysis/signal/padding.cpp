#include "app/analysis/signal/padding.h"

#include "app/analysis/signal/fitting.h"

namespace phasor {
namespace {

/// Takes the edge of a loud stretch from the end of its outermost block, which may be mostly
/// padding, to its first loud sample. `step` leads inwards.
std::size_t loudEdge(const Trace& trace, std::size_t from, std::ptrdiff_t step, std::size_t most,
                     double paddingVariance) {
    const double rest = trace.at(from);
    std::size_t edge = from;
    for (; most > 0 && std::pow(trace.at(edge) - rest, 2) <= 32 * paddingVariance; --most)
        edge += step;
    return edge;
}

} // namespace

std::vector<Unpadded> waysToUnpad(const Trace& trace) {
    constexpr double sheerStep = 6; // in power; blocks of steady noise differ by far less
    constexpr std::size_t mostWays = 3;
    const std::size_t blocks = std::min<std::size_t>(trace.size() / 32, 1024);
    const auto edgeOf = [&](std::size_t block) { return trace.size() * block / blocks; };
    std::vector<double> variances(blocks);
    for (std::size_t b = 0; b < blocks; ++b) {
        // The middle of a long block is enough to tell.
        const std::size_t spare = std::max<std::size_t>(edgeOf(b + 1) - edgeOf(b), 1024) - 1024;
        variances[b] = varianceOver(trace, {edgeOf(b) + spare / 2, edgeOf(b + 1) - spare / 2});
    }
    std::vector<double> sorted = variances;
    std::sort(sorted.begin(), sorted.end(), std::greater());

    // Blocks that straddle an edge lie between the two levels.
    const std::size_t straddling = 3 + blocks / 100;
    std::vector<Unpadded> ways;
    for (std::size_t i = straddling; i < blocks && ways.size() < mostWays; ++i) {
        const bool isLowest = i + 1 == blocks || 2 * sorted[i + 1] >= sorted[i];
        if (!isLowest || !(sorted[i - straddling] > sheerStep * sorted[i]))
            continue;
        Unpadded& way = ways.emplace_back(Unpadded{.paddingVariance = sorted[i]});
        const auto isLoud = [&](double variance) { return variance > 2 * sorted[i]; };
        for (auto run = variances.begin();
             (run = std::find_if(run, variances.end(), isLoud)) != variances.end();) {
            const std::size_t begin = edgeOf(run - variances.begin());
            run = std::find_if_not(run, variances.end(), isLoud);
            const std::size_t end = edgeOf(run - variances.begin());
            const std::size_t most = (end - begin) / 2 - 1;
            way.stretches.push_back(
                {begin == 0 ? 0 : loudEdge(trace, begin, 1, most, sorted[i]),
                 end == trace.size() ? end : loudEdge(trace, end - 1, -1, most, sorted[i]) + 1});
        }
        i += straddling;
    }
    return ways;
}

} // namespace phasor
