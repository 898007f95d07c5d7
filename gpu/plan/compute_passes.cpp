// Time on a GPU is trips through memory, and a trip is quick only if neighbouring threads touch
// neighbouring addresses. A row is one pass if a work group can hold it. Columns go in one of three
// ways:
// - wide: eight adjacent columns fit a group, which then reads whole sectors of a row-major array;
// - narrow: only one or two fit, and the arrays on either side are stored in tiles to match;
// - split: two or more Stockham steps, each short enough for many columns a group.

#include "gpu/plan/compute_passes.h"

#include "gpu/plan/factors.h"

#include <algorithm>
#include <bit>

namespace phasor::gpu {
namespace {

constexpr std::size_t wideColumns = 8;
constexpr std::size_t splitColumns = 32;
constexpr std::size_t longestSplitKernel = 1024;
constexpr std::size_t longestLightRow = 2048;

class ComputePlanner {
public:
    ComputePlanner(const Problem& problem, const Limits& limits)
        : m_problem(problem), m_radix(problem.precision == Precision::Single ? 16 : 8),
          m_threads(std::min<std::size_t>(limits.groupThreads, 1024)),
          // A sixteenth is left for the padding that avoids bank conflicts.
          m_capacity(std::min(sharedScalars(problem, limits) * 15 / 16, m_threads * 32)) {
        if (m_capacity < 16)
            throw Unsupported("this GPU's work groups are too small");
    }

    std::vector<Pass> plan() const {
        std::vector<AxisSteps> axes;
        for (const int axis : axisOrder(m_problem))
            axes.push_back(axis == 0 ? rowSteps() : columnSteps(axis));
        std::vector<Pass> passes = chainPasses(m_problem, axes);
        for (Pass& pass : passes)
            pass.narrow = pass.axis == 1 && pass.kernel.length > longestWide();
        assignBuffers(m_problem, passes);
        for (Pass& pass : passes)
            shapeGroup(pass);
        return passes;
    }

    std::size_t panel() const {
        if (periodFor(m_problem.size[m_problem.size[2] > 1 ? 2 : 1], longestWide()) <=
            longestWide())
            return wideColumns;
        return canBeNarrow(1) ? narrowColumns : splitColumns;
    }

private:
    Kernel stagesFor(std::size_t length) const { return chooseStages(length, m_radix, m_threads); }

    /// The length itself, or the cheapest period for Bluestein's convolution.
    std::size_t periodFor(std::size_t length, std::size_t longestKernel) const {
        if (isSmooth(length))
            return length;
        const auto work = [&](std::size_t period) { return period * stagesFor(period).cost(); };
        std::size_t best = fastLength(2 * length - 1);
        const std::size_t last = std::min(std::bit_ceil(best), longestKernel);
        for (std::size_t period = best; period <= last; period = fastLength(period + 1))
            if (work(period) < work(best))
                best = period;
        return best;
    }

    std::size_t longestWide() const {
        return std::min(m_threads * m_radix / wideColumns, m_capacity / 2);
    }

    bool canBeNarrow(int axis) const {
        return axis == 1 && m_problem.size[2] == 1 &&
               periodFor(m_problem.size[1], m_capacity) <= m_capacity;
    }

    std::vector<Kernel> kernelsFor(std::size_t length, std::size_t longestWhole) const {
        const std::size_t period = periodFor(length, longestWhole);
        const std::size_t longest =
            period <= longestWhole ? period : std::min(longestSplitKernel, longestWide());
        std::vector<Kernel> kernels;
        for (const std::size_t radix : balancedFactors(period, longest))
            kernels.push_back(stagesFor(radix));
        return kernels;
    }

    AxisSteps rowSteps() const {
        const std::size_t width = m_problem.size[0];
        const bool paired = m_problem.isHalved() && width % 2 == 0 &&
                            periodFor(width / 2, m_capacity) <= m_capacity;
        return {0, kernelsFor(paired ? width / 2 : width, m_capacity), paired};
    }

    /// Narrow columns pay where the spectrum is in panels already, or where they save Bluestein's
    /// three further passes.
    AxisSteps columnSteps(int axis) const {
        const std::size_t length = m_problem.size[axis];
        std::vector<Kernel> kernels = kernelsFor(length, longestWide());
        const bool panelled = m_problem.input.panel + m_problem.output.panel == narrowColumns;
        if (kernels.size() == 1 || !canBeNarrow(axis) || (isSmooth(length) && !panelled))
            return {axis, kernels};

        // Larger radices keep a pair of long columns to fewer threads, so two groups share a core.
        const std::size_t period = periodFor(length, m_capacity);
        if (narrowColumns * period > m_threads * m_radix)
            return {axis, {stagesFor(period)}};
        const bool isLong = period == length && 2 * narrowColumns * period > m_threads * m_radix;
        return {axis,
                {chooseStages(period, isLong ? 2 * m_radix : m_radix,
                              ceilDiv(m_threads, narrowColumns))}};
    }

    /// Sets how many lines a group takes, and which way its threads run.
    void shapeGroup(Pass& pass) const {
        Kernel& kernel = pass.kernel;
        const bool columns = pass.axis > 0;
        const bool split = kernel.length < pass.period;
        const auto isTiled = [](const View& view) {
            return view.panel != 0 && view.stride[1] <= 8;
        };
        kernel.loadsAcross = columns || split || isTiled(pass.source);
        kernel.storesAcross = columns || pass.done > 1 || (!split && isTiled(pass.target));

        // Short rows of plain transforms gain more from twice the threads than a further stage
        // costs them.
        if (!kernel.loadsAcross && !kernel.storesAcross && !pass.convolves() &&
            pass.symmetry != Symmetry::Unfold && kernel.length <= longestLightRow)
            kernel = chooseStages(kernel.length, 8, m_threads);

        // Where rows straddle cache lines, a wider group wastes less at its two ends.
        const std::size_t mostColumns =
            columns && pass.target.stride[1] % 8 != 0 ? 2 * splitColumns : splitColumns;
        std::size_t lines = ceilDiv(128, kernel.lineThreads);
        if (pass.narrow)
            lines = narrowColumns;
        else if (columns || split)
            lines = std::max({2 * lines, std::min(mostColumns, 4096 / kernel.length),
                              split ? wideColumns / 2 : wideColumns});
        else if (kernel.loadsAcross || kernel.storesAcross)
            lines = std::max(lines, narrowColumns);

        const std::size_t mostRounds = columns ? 4 : 1;
        const std::size_t fitting = std::max<std::size_t>(m_capacity / kernel.length, 1);
        lines =
            std::min({lines, m_threads / kernel.lineThreads, mostRounds * std::bit_floor(fitting),
                      std::max<std::size_t>(m_threads * m_radix / kernel.length, 1),
                      std::bit_ceil(product(pass.lineCounts()))});
        kernel.lines = std::bit_floor(lines);
        kernel.rounds = ceilDiv(kernel.lines, std::bit_floor(fitting));
        // So few narrow groups fit a core that fewer barriers are worth more than spare shared
        // memory.
        kernel.exchangesPairs =
            pass.narrow && !pass.convolves() &&
            2 * kernel.length * kernel.linesPerRound() <= m_capacity + m_capacity / 20;
    }

    const Problem& m_problem;
    std::size_t m_radix;    ///< The values that a thread can keep in registers.
    std::size_t m_threads;  ///< The most in a group.
    std::size_t m_capacity; ///< The points that fit in shared memory.
};

} // namespace

std::vector<Pass> planComputePasses(const Problem& problem, const Limits& limits) {
    return ComputePlanner(problem, limits).plan();
}

std::size_t computePanel(const Problem& problem, const Limits& limits) {
    return ComputePlanner(problem, limits).panel();
}

std::size_t sharedScalars(const Problem& problem, const Limits& limits) {
    return std::min<std::size_t>(limits.sharedBytes, 48 << 10) / problem.scalarBytes();
}

} // namespace phasor::gpu
