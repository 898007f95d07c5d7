#include "gpu/engines/cpu/cpu_engine.h"

#include "gpu/engines/cpu/host_memory.h"

#include <algorithm>
#include <utility>

namespace phasor::gpu::cpu {
namespace {

template <typename Real>
struct Axis {
    int index;
    LineFft<Real> fft;
};

/// The axes in the order they are swept: x first, or last for C2R.
template <typename Real>
std::vector<Axis<Real>> planAxes(const Problem& problem) {
    const LineKind complex = problem.inverse ? LineKind::Backward : LineKind::Forward;
    const LineKind real = problem.inverse ? LineKind::RealBackward : LineKind::RealForward;
    std::vector<Axis<Real>> axes;
    axes.push_back({0,
                    {problem.isHalved() ? real : complex, problem.size[0],
                     product(problem.size) == problem.size[0]}});
    for (const int axis : {1, 2})
        if (problem.size[axis] > 1)
            axes.push_back({axis, {complex, problem.size[axis]}});
    if (problem.type == Type::C2R)
        std::ranges::reverse(axes);
    return axes;
}

template <typename Real>
void sweepAxis(const Sweep<Real>& sweep, int axis) {
    if (axis == 0)
        sweepRows(sweep);
    else
        sweepColumns(sweep, axis);
}

/// Lays a half spectrum over real rows, with its last column in `memory`.
template <typename Real>
Grid<Real> overRealRows(const Part<Real>& rows, const Index4& spectrum, HostMemory& memory) {
    Grid<Real> grid{.head = rows, .split = spectrum[0] - 1};
    grid.head.view.complex = true;
    grid.head.view.stride[0] = 2;
    View column = View::packed({1, spectrum[1], spectrum[2], spectrum[3]}, true);
    memory = HostMemory(column.scalars() * sizeof(Real));
    column.extent[0] = spectrum[0];
    column.stride[0] = 0;
    grid.tail = {memory.as<Real>(), column};
    return grid;
}

template <typename Real>
class CpuExecutor final : public Executor {
public:
    CpuExecutor(const Device& device, const Problem& problem)
        : m_device(device), m_problem(problem), m_axes(planAxes<Real>(problem)) {}

    void run(const Operands& operands) override {
        Grid<Real> input{{const_cast<Real*>(operands.input.host<Real>().data()), m_problem.input}};
        const Grid<Real> output{{operands.output.host<Real>().data(), m_problem.output}};
        HostMemory copy;
        if (m_problem.inPlace && !m_problem.rowsCoincide()) {
            copy = HostMemory(m_problem.input.scalars() * sizeof(Real));
            std::copy_n(input.head.data, m_problem.input.scalars(), copy.as<Real>());
            input.head.data = copy.as<Real>();
        }
        HostMemory scratch;
        const Grid<Real> between = m_axes.size() > 1 ? workspace(output, scratch) : output;
        for (const Axis<Real>& axis : m_axes) {
            const bool first = &axis == &m_axes.front();
            const bool last = &axis == &m_axes.back();
            sweepAxis<Real>({m_device, m_problem.spectrumExtent(), axis.fft,
                             first ? input : between, last ? output : between,
                             first ? multiplier(operands) : Multiplier<Real>(),
                             last ? static_cast<Real>(m_problem.scale()) : Real{1}},
                            axis.index);
        }
    }

private:
    /// Where the complex values stay between sweeps.
    Grid<Real> workspace(const Grid<Real>& output, HostMemory& scratch) const {
        if (m_problem.output.complex)
            return output;
        if (m_problem.type == Type::C2R && m_problem.output.hasDenseRows())
            return overRealRows(output.head, m_problem.spectrumExtent(), scratch);
        const View view = View::packed(m_problem.spectrumExtent(), true);
        scratch = HostMemory(view.scalars() * sizeof(Real));
        return {{scratch.as<Real>(), view}};
    }

    Multiplier<Real> multiplier(const Operands& operands) const {
        if (operands.factor == nullptr)
            return {.function = operands.gainFunction};
        if (m_problem.factor == Factor::Gain)
            return {.gains = operands.factor->host<float>().data()};
        return {.complex = operands.factor->host<Real>().data()};
    }

    const Device& m_device;
    Problem m_problem;
    std::vector<Axis<Real>> m_axes;
};

} // namespace

std::unique_ptr<Executor> makeExecutor(const Device& device, const Problem& problem) {
    if (problem.precision == Precision::Single)
        return std::make_unique<CpuExecutor<float>>(device, problem);
    return std::make_unique<CpuExecutor<double>>(device, problem);
}

void filterInPlace(const Device& device, const Problem& forward, float* plane,
                   const GainFunction& gain) {
    Problem backward = forward;
    backward.type = Type::C2R;
    backward.inverse = true;
    const Index4 extent = forward.spectrumExtent();
    const Grid<float> real{{plane, forward.input}};
    HostMemory lastColumn;
    const Grid<float> spectrum = overRealRows(real.head, extent, lastColumn);

    // The last forward sweep and the first inverse one share an axis, and so one trip.
    const auto out = planAxes<float>(forward);
    const LineFft<float>* shared = out.size() > 1 ? &out.back().fft : nullptr;
    for (const auto& axis : out)
        if (&axis.fft != shared)
            sweepAxis<float>(
                {device, extent, axis.fft, axis.index == 0 ? real : spectrum, spectrum},
                axis.index);
    Multiplier<float> multiplier{.function = &gain};
    for (const auto& axis : planAxes<float>(backward)) {
        const bool last = axis.index == 0;
        sweepAxis<float>({device, extent, axis.fft, spectrum, last ? real : spectrum,
                          std::exchange(multiplier, {}),
                          last ? static_cast<float>(backward.scale()) : 1.0F,
                          std::exchange(shared, nullptr)},
                         axis.index);
    }
}

} // namespace phasor::gpu::cpu
