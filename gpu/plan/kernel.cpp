#include "gpu/plan/kernel.h"

#include "gpu/plan/factors.h"
#include "gpu/plan/view.h"

#include <algorithm>
#include <array>
#include <limits>

namespace phasor::gpu {
namespace {

/// Both the threads of a warp and the banks of shared memory.
constexpr std::size_t warp = 32;

struct StageSearch {
    void tryThreads() {
        for (const std::size_t radix : current.radices) {
            const std::size_t butterflies = current.length / radix;
            current.lineThreads = ceilDiv(butterflies, ceilDiv(butterflies, mostThreads));
            if (best.radices.empty() || current.cost() < best.cost())
                best = current;
        }
    }

    /// Tries every way to finish with radices of at most `ceiling`.
    void extend(std::size_t rest, std::size_t ceiling) {
        if (rest == 1)
            return tryThreads();
        if (!best.radices.empty() && current.radices.size() + 1 > best.cost())
            return;
        for (std::size_t radix = std::min(rest, ceiling); radix > 1; --radix) {
            if (rest % radix != 0 || (radix > largestRadix && smallFactors(radix).size() > 1))
                continue;
            current.radices.push_back(radix);
            extend(rest / radix, radix);
            current.radices.pop_back();
        }
    }

    std::size_t largestRadix;
    std::size_t mostThreads;
    Kernel current;
    Kernel best;
};

/// How many turns the first few warps need for one access each.
template <typename Address>
std::size_t bankTurns(const Kernel& kernel, const Stage& stage, const Address& address) {
    std::size_t turns = 0;
    // A pair takes two banks, and half a warp is served at a time.
    const std::size_t banks = kernel.exchangesPairs ? warp / 2 : warp;
    for (std::size_t first = 0; first < std::min(kernel.threads(), 3 * warp); first += banks) {
        std::array<std::size_t, warp> load{};
        for (std::size_t id = first; id < std::min(first + banks, kernel.threads()); ++id) {
            const std::size_t line = stage.across ? id % kernel.lines : id / kernel.lineThreads;
            const std::size_t j = stage.across ? id / kernel.lines : id % kernel.lineThreads;
            if (j < kernel.length / stage.radix && line < kernel.linesPerRound())
                ++load[address(line, j) % banks];
        }
        turns += *std::ranges::max_element(load);
    }
    return turns;
}

} // namespace

std::size_t Kernel::turns(std::size_t radix) const {
    return ceilDiv(length / radix, lineThreads);
}

std::size_t Kernel::values() const {
    std::size_t most = 0;
    for (const std::size_t radix : radices)
        most = std::max(most, radix * turns(radix));
    return most;
}

double Kernel::cost() const {
    // Idle threads cost less than busy ones. Registers beyond 16 values cost resident groups.
    // Other things being equal, more threads with fewer values each hide more latency.
    const auto held = static_cast<double>(values());
    double total = 0.04 * std::max(0.0, held - 16) + 0.001 * held;
    for (const std::size_t radix : radices)
        total += 0.6 + 0.4 * static_cast<double>(radix * turns(radix) * lineThreads) / length;
    return total;
}

Kernel chooseStages(std::size_t length, std::size_t largestRadix, std::size_t mostThreads) {
    if (length == 1)
        return {.radices = {1}};
    StageSearch search{largestRadix, mostThreads, {.length = length}};
    search.extend(length, std::max(largestRadix, largestRadixPrime));
    return search.best;
}

Exchange chooseExchange(const Kernel& kernel, const Stage& from, const Stage& to,
                        std::size_t capacity) {
    Exchange best;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (std::size_t resultPad = 0; resultPad < warp; ++resultPad) {
        for (std::size_t linePad = 0; linePad < (kernel.lines > 1 ? warp : 1); ++linePad) {
            const std::size_t resultPitch = kernel.length / from.radix + resultPad;
            const std::size_t linePitch = resultPitch * from.radix + linePad;
            if (resultPad + linePad > 0 && linePitch * kernel.linesPerRound() > capacity)
                break;
            const auto written = [&](std::size_t c, std::size_t j) { return c * linePitch + j; };
            const auto read = [&](std::size_t c, std::size_t j) {
                return c * linePitch + j / from.done % from.radix * resultPitch +
                       j / to.done * from.done + j % from.done;
            };
            const std::size_t turns =
                bankTurns(kernel, from, written) + bankTurns(kernel, to, read);
            if (turns < fewest) {
                fewest = turns;
                best = {resultPitch, linePitch};
            }
        }
    }
    return best;
}

} // namespace phasor::gpu
