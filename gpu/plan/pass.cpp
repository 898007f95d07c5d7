#include "gpu/plan/pass.h"

#include <algorithm>

namespace phasor::gpu {
namespace {

/// `extent` follows the data through the passes.
void addSteps(std::vector<Pass>& passes, Pass pass, const std::vector<Kernel>& kernels,
              Index4& extent) {
    for (const Kernel& kernel : kernels) {
        pass.kernel = kernel;
        pass.source.extent = extent;
        extent[pass.axis] = pass.period;
        pass.target.extent = extent;
        passes.push_back(pass);
        pass.done *= kernel.length;
    }
}

void addAxis(std::vector<Pass>& passes, const Problem& problem, const AxisSteps& steps,
             Index4& extent) {
    const int axis = steps.axis;
    Pass pass{.axis = axis, .length = problem.size[axis] / (steps.paired ? 2 : 1)};
    for (const Kernel& kernel : steps.kernels)
        pass.period *= kernel.length;

    const std::size_t first = passes.size();
    addSteps(passes, pass, steps.kernels, extent);
    if (pass.period != pass.length) {
        passes[first].chirpsInput = true;
        passes.back().filters = true;
        if (steps.kernels.size() > 1)
            addSteps(passes, pass, {steps.kernels.rbegin(), steps.kernels.rend()}, extent);
        passes.back().chirpsOutput = true;
    }
    passes[first].conjugatesInput = passes.back().conjugatesOutput = problem.inverse;
    if (axis == 0 && problem.type == Type::C2R)
        passes[first].symmetry = steps.paired ? Symmetry::Unfold : Symmetry::Mirror;
    else if (steps.paired)
        passes[first].symmetry = Symmetry::Fold;
    extent[axis] = problem.type == Type::R2C ? problem.spectrumExtent()[axis]
                                             : std::min(pass.length, problem.output.extent[axis]);
    passes.back().target.extent = extent;
}

} // namespace

Index4 Pass::lineCounts() const {
    Index4 counts = source.extent;
    counts[axis] = period / kernel.length;
    return counts;
}

std::size_t Pass::paddedColumns() const {
    const std::size_t columns = lineCounts()[0];
    return columns > 8 * kernel.lines ? roundUp(columns, kernel.lines) : columns;
}

std::size_t Pass::groups() const {
    Index4 counts = lineCounts();
    counts[0] = paddedColumns();
    return ceilDiv(product(counts), kernel.lines);
}

std::vector<int> axisOrder(const Problem& problem) {
    std::vector<int> axes;
    for (int axis = 0; axis < itemAxis; ++axis)
        if (problem.size[axis] > 1)
            axes.push_back(axis);
    if (axes.empty())
        axes.push_back(0);
    if (problem.type == Type::C2R)
        std::ranges::reverse(axes);
    return axes;
}

std::vector<Pass> chainPasses(const Problem& problem, const std::vector<AxisSteps>& axes) {
    Index4 extent = problem.input.extent;
    if (problem.type == Type::R2C && axes.front().paired)
        extent[0] /= 2;
    std::vector<Pass> passes;
    for (const AxisSteps& steps : axes)
        addAxis(passes, problem, steps, extent);
    passes.front().factor = problem.factor;
    passes.back().scale = problem.scale();
    return passes;
}

} // namespace phasor::gpu
