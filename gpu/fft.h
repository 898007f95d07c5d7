#pragma once

#include "gpu/device.h"
#include "gpu/transform.h"

#include <complex>
#include <span>
#include <vector>

// One-call transforms of host memory. They keep their plans in the device and follow its engine,
// with the fallback chain on Auto.

namespace phasor::gpu {

using Complex = std::complex<float>;
using DoubleComplex = std::complex<double>;

/// Any transform. For one that is `inPlace`, both spans are the same memory.
void transformBytes(Device& device, const Transform& transform, std::span<const std::byte> input,
                    std::span<std::byte> output);

/// The same for any contiguous ranges, such as vectors and spans.
template <typename Input, typename Output>
void transform(Device& device, const Transform& what, const Input& input, Output&& output) {
    transformBytes(device, what, std::as_bytes(std::span(input)),
                   std::as_writable_bytes(std::span(output)));
}

// As NumPy's fftn, ifftn, rfftn and irfftn. An empty shape means one axis of the input's length;
// an input that holds the shape several times is a batch. irfft takes the shape of its result.
std::vector<Complex> fft(Device& device, std::span<const Complex> input, const Shape& shape = {});
std::vector<Complex> ifft(Device& device, std::span<const Complex> input, const Shape& shape = {});
std::vector<Complex> rfft(Device& device, std::span<const float> input, const Shape& shape = {});
std::vector<float> irfft(Device& device, std::span<const Complex> input, const Shape& shape);

// Double precision runs on compute and cpu only.
std::vector<DoubleComplex> fft(Device& device, std::span<const DoubleComplex> input,
                               const Shape& shape = {});
std::vector<DoubleComplex> ifft(Device& device, std::span<const DoubleComplex> input,
                                const Shape& shape = {});
std::vector<DoubleComplex> rfft(Device& device, std::span<const double> input,
                                const Shape& shape = {});
std::vector<double> irfft(Device& device, std::span<const DoubleComplex> input, const Shape& shape);

} // namespace phasor::gpu
