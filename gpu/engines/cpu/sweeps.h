#pragma once

#include "gpu/device.h"
#include "gpu/engines/cpu/line_fft.h"
#include "gpu/plan/view.h"

#include <limits>

// A sweep transforms every line along one axis, on all cores. Lines are copied into contiguous
// memory first: that serves every layout, and is several times faster than FFTW's strided plans.

namespace phasor::gpu::cpu {

/// Adjacent columns that a sweep takes together, so that it reads whole cache lines.
inline constexpr std::size_t blockColumns = 16;

template <typename Real>
struct Part {
    Real* data = nullptr;
    View view;
};

/// An array whose columns from `split` on lie elsewhere. A half spectrum is one column too wide for
/// the real array that it comes from; with that column apart, it needs no memory of its own.
template <typename Real>
struct Grid {
    Part<Real> head;
    Part<Real> tail;
    std::size_t split = std::numeric_limits<std::size_t>::max();

    const Part<Real>& partAt(std::size_t x) const { return x < split ? head : tail; }
};

/// At most one is set. Buffers are laid out as the sweep's source.
template <typename Real>
struct Multiplier {
    const Real* complex = nullptr;
    const float* gains = nullptr;
    const GainFunction* function = nullptr;

    bool isSet() const { return complex != nullptr || gains != nullptr || function != nullptr; }
};

template <typename Real>
struct Sweep {
    const Device& device;
    Index4 extent; ///< Of the spectrum.
    const LineFft<Real>& fft;
    const Grid<Real>& source;
    const Grid<Real>& target;
    Multiplier<Real> multiplier;
    Real scale = 1;
    /// Columns only: runs first, so that the multiplier acts between the two transforms.
    const LineFft<Real>* before = nullptr;
};

template <typename Real>
void sweepRows(const Sweep<Real>& sweep);

/// `axis` is 1 or 2.
template <typename Real>
void sweepColumns(const Sweep<Real>& sweep, int axis);

} // namespace phasor::gpu::cpu
