#include "gpu/plan/compute_passes.h"

#include "gpu/plan/factors.h"

#include <algorithm>
#include <bit>

namespace phasor::gpu {
namespace {

/// Real rows seen as complex ones of half the length: even samples real, odd ones imaginary.
View pairsOf(View view) {
    view.extent[0] /= 2;
    view.complex = true;
    view.imag = view.stride[0];
    view.stride[0] *= 2;
    return view;
}

class Planner {
public:
    Planner(const Job& job, const Limits& limits, const Tuning& tuning)
        : m_job(job), m_tuning(tuning),
          m_mostThreads(std::min<std::size_t>(limits.groupThreads, 1024)),
          m_capacity(std::min<std::size_t>(limits.sharedBytes, 48 << 10) / job.scalarBytes()) {
        if (m_capacity < 16 || m_mostThreads == 0)
            throw Unsupported("this GPU's work groups are too small");
        if (job.precision == Precision::Double) {
            m_tuning.largestRadix = 8;
            m_tuning.groupPoints /= 2;
        }
        m_capacity = std::min(m_capacity, m_mostThreads * 32);
        m_tuning.groupPoints = std::min(m_tuning.groupPoints, m_capacity);
    }

    std::vector<Pass> plan() {
        const std::size_t width = m_job.size[0];
        const bool paired =
            m_job.isHalved() && width % 2 == 0 && periodFor(width / 2, m_capacity) <= m_capacity;
        const View input = paired && !m_job.input.complex ? pairsOf(m_job.input) : m_job.input;
        const View output = paired && !m_job.output.complex ? pairsOf(m_job.output) : m_job.output;

        std::vector<AxisSteps> axes;
        for (const int axis : axisOrder(m_job))
            axes.push_back(stepsFor(axis, axis == 0 && paired));
        m_passes = chainPasses(m_job, axes);
        assignBuffers(input, output);
        for (std::size_t i = 0; i < m_passes.size(); ++i) {
            shapeGroup(m_passes[i]);
        }
        return m_passes;
    }

private:
    Kernel stagesFor(std::size_t length) const {
        return chooseStages(length, m_tuning.largestRadix, m_mostThreads);
    }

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

    /// The longest line along an axis that a group can take while still reading whole sectors.
    std::size_t longestWhole(int axis) const {
        if (axis == 0 || m_job.spectrumExtent()[0] == 1)
            return m_capacity;
        return m_tuning.groupPoints / std::min(m_tuning.fewestColumns, m_job.spectrumExtent()[0]);
    }

    AxisSteps stepsFor(int axis, bool paired) const {
        AxisSteps steps{.axis = axis, .paired = paired};
        const std::size_t period =
            periodFor(m_job.size[axis] / (paired ? 2 : 1), longestWhole(axis));
        const std::size_t longest = period <= longestWhole(axis)
                                        ? period
                                        : m_tuning.groupPoints / m_tuning.fewestSplitLines;
        for (const std::size_t radix : balancedFactors(period, longest))
            steps.kernels.push_back(stagesFor(radix));
        return steps;
    }

    /// The last step of an axis writes exactly the places that it read.
    static bool canOverwriteSource(const Pass& pass) {
        return pass.done * pass.kernel.length == pass.period && pass.symmetry == Symmetry::None &&
               pass.source.extent == pass.target.extent;
    }

    /// Whether the first pass may write to the output of a job that is in place.
    bool firstPassIsSafe() const {
        const Pass& first = m_passes.front();
        return first.kernel.length == first.period &&
               (m_job.input == m_job.output || (first.axis == 0 && m_job.rowsCoincide()));
    }

    View scratchView(Index4 extent) const {
        if (m_tuning.panel != 0)
            return View::panelled(extent, m_tuning.panel);
        const std::size_t columns = extent[0];
        extent[0] = columns > 64 ? roundUp(columns, 16) : columns;
        View view = View::packed(extent, true);
        view.extent[0] = columns;
        return view;
    }

    /// Works back from the output, staying in one buffer where it can, to spare the cache.
    void assignBuffers(const View& input, const View& output) {
        const bool outputIsFree = !m_job.inPlace || firstPassIsSafe();
        if (!outputIsFree && m_passes.size() == 1) {
            Pass copy{
                .length = output.extent[0], .period = output.extent[0], .kernel = stagesFor(1)};
            copy.source.extent = copy.target.extent = output.extent;
            m_passes.push_back(copy);
        }
        const bool outputIsHandy = outputIsFree && m_job.output.complex && output.hasDenseRows() &&
                                   m_tuning.reuseOutput && output.stride[1] % 8 == 0 &&
                                   (m_tuning.panel == 0 || output.panel != 0);
        Slot slot = Slot::Output;
        View view = output;
        for (std::size_t i = m_passes.size(); i-- > 0;) {
            Pass& pass = m_passes[i];
            const bool stays = canOverwriteSource(pass) && (slot != Slot::Output || outputIsHandy);
            pass.to = slot;
            pass.target = view;
            if (i == 0 || !stays) {
                slot = slot == Slot::ScratchA ? Slot::ScratchB : Slot::ScratchA;
                view = scratchView(pass.source.extent);
            }
            pass.from = i == 0 ? Slot::Input : slot;
            pass.source = i == 0 ? input : view;
        }
    }

    /// Sets how many lines a group takes, so that its threads touch neighbouring addresses.
    void shapeGroup(Pass& pass) const {
        Kernel& kernel = pass.kernel;
        const bool columns = pass.axis > 0 && pass.source.extent[0] > 1;
        const bool split = kernel.length < pass.period;
        const bool fromPanels = pass.axis == 0 && pass.source.panel != 0 && m_tuning.panelRows > 1;
        kernel.loadsAcross = columns || split || fromPanels;
        kernel.storesAcross = columns || pass.done > 1;

        std::size_t lines = std::max<std::size_t>(m_tuning.groupThreads / kernel.lineThreads, 1);
        if (columns || split)
            lines = std::max(lines, m_tuning.wantedColumns);
        if (fromPanels)
            lines = std::max(lines, m_tuning.panelRows);
        lines = std::min({lines, m_tuning.groupPoints / kernel.length,
                          m_mostThreads / kernel.lineThreads,
                          std::bit_ceil(product(pass.lineCounts()))});
        lines = std::max<std::size_t>(lines, 1);
        kernel.lines = kernel.loadsAcross ? std::bit_floor(lines) : lines;
    }

    const Job& m_job;
    Tuning m_tuning;
    std::size_t m_mostThreads;
    std::size_t m_capacity; ///< Points that one group can hold.
    std::vector<Pass> m_passes;
};

} // namespace

std::vector<Pass> planPasses(const Job& job, const Limits& limits, const Tuning& tuning) {
    return Planner(job, limits, tuning).plan();
}

} // namespace phasor::gpu
