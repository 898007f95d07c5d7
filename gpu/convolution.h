#pragma once

#include "gpu/device.h"

#include <complex>
#include <span>
#include <vector>

namespace phasor::gpu {

enum class ConvolutionMode {
    Full,     ///< Every lag at which the two overlap, as in SciPy.
    Same,     ///< The middle of Full, in the first operand's size.
    Valid,    ///< Lags at which one lies wholly inside the other.
    Circular, ///< Periodic in the first operand's size, with lag 0 at index 0.
};

/// Packed, row-major values and their shape.
template <typename T>
struct Array {
    std::vector<T> values;
    Shape shape;
};

// T is float, double, or std::complex of either. Both operands have the same rank, one to three.

/// As scipy.signal.convolve.
template <typename T>
Array<T> convolve(Device& device, const Array<T>& a, const Array<T>& b,
                  ConvolutionMode mode = ConvolutionMode::Full);

/// As scipy.signal.correlate: the sum over n of a[n + lag] conj(b[n]).
template <typename T>
Array<T> correlate(Device& device, const Array<T>& a, const Array<T>& b,
                   ConvolutionMode mode = ConvolutionMode::Full);

} // namespace phasor::gpu
