#include "gpu/engines/cpu/sweeps.h"

#include "gpu/engines/cpu/host_memory.h"
#include "gpu/parallel.h"
#include "gpu/platform/memory.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace phasor::gpu::cpu {
namespace {

/// Fewer points than this do not repay starting a thread.
constexpr std::size_t pointsPerThread = 1 << 15;
constexpr std::size_t prefetchRows = 12;
constexpr std::size_t gainsPerCall = 1 << 14;

/// Calls `visit(part, x, count, offset)` for each evenly spaced piece of the row through `at`.
template <typename Real, typename Visit>
void forEachRun(const Grid<Real>& grid, Index4 at, std::size_t length, const Visit& visit) {
    for (at[0] = 0; at[0] < length;) {
        const std::size_t x = at[0];
        const Part<Real>& part = grid.partAt(x);
        const View& view = part.view;
        std::size_t end = x < grid.split ? std::min(length, grid.split) : length;
        if (view.panel != 0)
            end = std::min(end, roundUp(x + 1, view.panel));
        if (x < view.extent[0] - view.shift[0])
            end = std::min(end, view.extent[0] - view.shift[0]);
        visit(part, x, end - x, view.offset(at));
        at[0] = end;
    }
}

/// `line` has `width` scalars an element.
template <typename Real>
void readRow(const Grid<Real>& grid, const Index4& at, std::size_t length, std::size_t width,
             Real* line) {
    forEachRun(grid, at, length, [&](auto& part, std::size_t x, std::size_t count, auto offset) {
        const View& view = part.view;
        const Real* from = part.data + offset;
        Real* to = line + x * width;
        if (view.hasDenseRows() && view.scalarsPerElement() == width) {
            std::copy_n(from, count * width, to);
            return;
        }
        for (std::size_t i = 0; i < count; ++i) {
            to[i * width] = from[i * view.stride[0] + view.real];
            if (width == 2)
                to[2 * i + 1] = view.complex ? from[i * view.stride[0] + view.imag] : 0;
        }
    });
}

template <typename Real>
void writeRow(const Grid<Real>& grid, const Index4& at, std::size_t length, std::size_t width,
              const Real* line, Real scale) {
    forEachRun(grid, at, length, [&](auto& part, std::size_t x, std::size_t count, auto offset) {
        const View& view = part.view;
        const Real* from = line + x * width;
        Real* to = part.data + offset;
        if (view.hasDenseRows() && view.scalarsPerElement() == width) {
            std::transform(from, from + count * width, to, [=](Real v) { return v * scale; });
            return;
        }
        for (std::size_t i = 0; i < count; ++i) {
            to[i * view.stride[0] + view.real] = from[i * width] * scale;
            if (view.complex)
                to[i * view.stride[0] + view.imag] = from[2 * i + 1] * scale;
        }
    });
}

/// The row's own memory, where FFTW can work on it as it lies.
template <typename Real>
Real* directRow(const Grid<Real>& grid, const Index4& at, std::size_t length, std::size_t width) {
    const View& view = grid.head.view;
    if (grid.split < length || view.panel != 0 || view.shift[0] != 0 || !view.hasDenseRows() ||
        view.scalarsPerElement() != width)
        return nullptr;
    Real* row = grid.head.data + view.offset(at);
    return LineFft<Real>::accepts(row) ? row : nullptr;
}

/// Multiplies `value` by the buffer's element at `offset`.
template <typename Real>
void multiplyElement(const Multiplier<Real>& by, const View& view, std::size_t offset,
                     Real* value) {
    const Real re = by.gains ? by.gains[offset / 2] : by.complex[offset + view.real];
    const Real im = by.gains ? 0 : by.complex[offset + view.imag];
    const Real old = value[0];
    value[0] = old * re - value[1] * im;
    value[1] = old * im + value[1] * re;
}

template <typename Real>
void applyGains(const float* gains, std::size_t step, std::size_t count, Real* line) {
    for (std::size_t i = 0; i < count; ++i) {
        line[2 * i] *= gains[i * step];
        line[2 * i + 1] *= gains[i * step];
    }
}

template <typename Real>
void multiplyRow(const Sweep<Real>& sweep, const Index4& at, Real* line) {
    const std::size_t length = sweep.extent[0];
    if (sweep.multiplier.function == nullptr) {
        forEachRun(sweep.source, at, length, [&](auto& part, auto x, auto count, auto offset) {
            for (std::size_t i = 0; i < count; ++i)
                multiplyElement(sweep.multiplier, part.view, offset + i * part.view.stride[0],
                                line + 2 * (x + i));
        });
        return;
    }
    std::vector<float> gains;
    for (std::size_t x = 0; x < length; x += gainsPerCall) {
        gains.resize(std::min(gainsPerCall, length - x));
        (*sweep.multiplier.function)({x, at[1], at[2], gains.size()}, gains);
        applyGains(gains.data(), 1, gains.size(), line + 2 * x);
    }
}

/// A few adjacent columns, each contiguous, in slots 1 and up. Slot 0 is spare, so that FFTW can
/// move each column down one slot and need not work in place.
template <typename Real>
class ColumnBlock {
public:
    ColumnBlock(const Sweep<Real>& sweep, int axis)
        : m_sweep(sweep), m_axis(axis), m_length(sweep.extent[axis]),
          // An odd number of cache lines keeps the slots out of each other's cache sets.
          m_pitch((ceilDiv(2 * m_length * sizeof(Real), alignment) | 1) * alignment / sizeof(Real)),
          m_memory((std::min(blockColumns, sweep.extent[0]) + 1) * m_pitch * sizeof(Real)) {}

    void run(const Index4& corner, std::size_t columns) {
        m_corner = corner;
        m_columns = columns;
        read();
        if (m_sweep.multiplier.function)
            evaluateGains();
        for (std::size_t c = 0; c < columns; ++c) {
            Real* from = slot(c + 1);
            Real* to = slot(c);
            if (m_sweep.before) {
                (*m_sweep.before)(from, slot(0));
                to = std::exchange(from, slot(0));
            }
            multiply(c, from);
            m_sweep.fft(from, to);
        }
        write(slot(m_sweep.before ? 1 : 0));
    }

private:
    Real* slot(std::size_t index) const { return m_memory.as<Real>() + index * m_pitch; }

    /// The offset of each column, leaving out the swept axis.
    std::array<std::size_t, blockColumns> origins(const View& view) const {
        std::array<std::size_t, blockColumns> found{};
        for (std::size_t c = 0; c < m_columns; ++c)
            found[c] = view.offset({m_corner[0] + c, m_corner[1], m_corner[2], m_corner[3]}) -
                       view.offset(m_axis, 0);
        return found;
    }

    template <typename Copy>
    void forEachElement(const Part<Real>& part, Real* lines, const Copy& copy) const {
        const auto origin = origins(part.view);
        const std::size_t columns = m_columns;
        const std::size_t pitch = m_pitch;
        for (std::size_t n = 0; n < m_length; ++n) {
            if (n + prefetchRows < m_length) {
                const Real* ahead = part.data + part.view.offset(m_axis, n + prefetchRows);
                for (const std::size_t c : {std::size_t{0}, columns / 2, columns - 1})
                    platform::prefetch(ahead + origin[c]);
            }
            Real* row = part.data + part.view.offset(m_axis, n);
            for (std::size_t c = 0; c < columns; ++c)
                copy(row + origin[c], lines + c * pitch + 2 * n);
        }
    }

    void read() const {
        const Part<Real>& part = m_sweep.source.partAt(m_corner[0]);
        if (part.view.isInterleaved())
            forEachElement(part, slot(1), [](const Real* element, Real* value) {
                std::memcpy(value, element, 2 * sizeof(Real));
            });
        else
            forEachElement(part, slot(1), [&](const Real* element, Real* value) {
                value[0] = element[part.view.real];
                value[1] = element[part.view.imag];
            });
    }

    void write(Real* lines) const {
        const Part<Real>& part = m_sweep.target.partAt(m_corner[0]);
        if (part.view.isInterleaved() && m_sweep.scale == 1)
            forEachElement(part, lines, [](Real* element, const Real* value) {
                std::memcpy(element, value, 2 * sizeof(Real));
            });
        else
            forEachElement(part, lines, [&](Real* element, const Real* value) {
                element[part.view.real] = value[0] * m_sweep.scale;
                if (part.view.complex)
                    element[part.view.imag] = value[1] * m_sweep.scale;
            });
    }

    void evaluateGains() {
        BinBlock block{m_corner[0], m_corner[1], m_corner[2], m_columns};
        (m_axis == 1 ? block.rows : block.slices) = m_length;
        m_gains.resize(m_columns * m_length);
        (*m_sweep.multiplier.function)(block, m_gains);
    }

    void multiply(std::size_t column, Real* line) const {
        if (m_sweep.multiplier.function) {
            applyGains(m_gains.data() + column, m_columns, m_length, line);
        } else if (m_sweep.multiplier.isSet()) {
            const View& view = m_sweep.source.head.view;
            const std::size_t origin = origins(view)[column];
            for (std::size_t n = 0; n < m_length; ++n)
                multiplyElement(m_sweep.multiplier, view, origin + view.offset(m_axis, n),
                                line + 2 * n);
        }
    }

    const Sweep<Real>& m_sweep;
    int m_axis;
    std::size_t m_length;
    std::size_t m_pitch;
    HostMemory m_memory;
    std::vector<float> m_gains;
    Index4 m_corner{};
    std::size_t m_columns = 0;
};

} // namespace

template <typename Real>
void sweepRows(const Sweep<Real>& sweep) {
    const Index4& extent = sweep.extent;
    const bool realIn = sweep.fft.kind() == LineKind::RealForward;
    const bool realOut = sweep.fft.kind() == LineKind::RealBackward;
    const std::size_t length = sweep.fft.length();
    const std::size_t inLength = realIn ? length : extent[0];
    const std::size_t outLength = realOut ? length : extent[0];
    const std::size_t inWidth = realIn ? 1 : 2;
    const std::size_t outWidth = realOut ? 1 : 2;
    const std::size_t grain = ceilDiv(pointsPerThread, length);

    parallelFor(product(extent) / extent[0], grain, [&](std::size_t begin, std::size_t end) {
        const HostMemory in(2 * extent[0] * sizeof(Real));
        const HostMemory out(2 * extent[0] * sizeof(Real));
        for (std::size_t row = begin; row < end; ++row) {
            if ((row - begin) % grain == 0)
                sweep.device.checkCancelled();
            const std::size_t slice = row / extent[1];
            const Index4 at{0, row % extent[1], slice % extent[2], slice / extent[2]};
            const bool changesInput = realOut || sweep.multiplier.isSet();
            Real* from = changesInput ? nullptr : directRow(sweep.source, at, inLength, inWidth);
            if (from == nullptr) {
                from = in.as<Real>();
                readRow(sweep.source, at, inLength, inWidth, from);
            }
            if (sweep.multiplier.isSet())
                multiplyRow(sweep, at, from);
            if (realOut) {
                from[1] = 0;
                if (length % 2 == 0)
                    from[length + 1] = 0;
            }
            Real* direct = directRow(sweep.target, at, outLength, outWidth);
            Real* to = direct != nullptr && direct != from ? direct : out.as<Real>();
            sweep.fft(from, to);
            if (to != direct || sweep.scale != 1)
                writeRow(sweep.target, at, outLength, outWidth, to, sweep.scale);
        }
    });
}

template <typename Real>
void sweepColumns(const Sweep<Real>& sweep, int axis) {
    const Index4& extent = sweep.extent;
    const int other = 3 - axis;
    const std::size_t split = std::min({sweep.source.split, sweep.target.split, extent[0]});
    const std::size_t headBlocks = ceilDiv(split, blockColumns);
    const std::size_t across = headBlocks + extent[0] - split;
    const std::size_t grain = ceilDiv(pointsPerThread, blockColumns * extent[axis]);

    parallelFor(across * extent[other] * extent[itemAxis], grain, [&](auto begin, auto end) {
        ColumnBlock<Real> block(sweep, axis);
        for (std::size_t index = begin; index < end; ++index) {
            sweep.device.checkCancelled();
            const bool inHead = index % across < headBlocks;
            Index4 corner{inHead ? index % across * blockColumns : split, 0, 0,
                          index / across / extent[other]};
            corner[other] = index / across % extent[other];
            block.run(corner, inHead ? std::min(blockColumns, split - corner[0]) : 1);
        }
    });
}

template void sweepRows(const Sweep<float>&);
template void sweepRows(const Sweep<double>&);
template void sweepColumns(const Sweep<float>&, int);
template void sweepColumns(const Sweep<double>&, int);

} // namespace phasor::gpu::cpu
