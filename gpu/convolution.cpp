#include "gpu/convolution.h"

#include "gpu/engines/device_state.h"
#include "gpu/plan/view.h"

#include <algorithm>
#include <bit>

namespace phasor::gpu {
namespace {

template <typename T>
constexpr bool isComplex = !std::is_floating_point_v<T>;

/// Along one axis: the period of the transform, and the part of it that is the answer.
struct Window {
    std::size_t period = 1;
    std::size_t first = 0;
    std::size_t count = 1;
};

Window windowFor(std::size_t a, std::size_t b, ConvolutionMode mode, Engine engine) {
    if (mode == ConvolutionMode::Circular)
        return {a, 0, a};
    const std::size_t full = a + b - 1;
    std::size_t count = full;
    if (mode == ConvolutionMode::Same)
        count = a;
    else if (mode == ConvolutionMode::Valid)
        count = std::max(a, b) - std::min(a, b) + 1;
    const std::size_t first = (full - count) / 2;
    // Wrapping round may spoil the lags that are cut off. Even lengths suit real transforms.
    if (engine == Engine::Radix2)
        return {std::bit_ceil(full - first), first, count};
    return {full == 1 ? 1 : 2 * fastLength(ceilDiv(full - first, 2)), first, count};
}

void checkOperands(const Shape& a, std::size_t aCount, const Shape& b, std::size_t bCount,
                   ConvolutionMode mode) {
    if (a.size() != b.size() || a.empty() || a.size() > 3)
        throw InvalidArgument("both operands need the same number of axes, one to three");
    if (aCount == 0 || bCount == 0 || aCount != elementCount(a) || bCount != elementCount(b))
        throw InvalidArgument("an operand is empty, or does not fill its shape");
    const auto covers = [](const Shape& outer, const Shape& inner) {
        return std::equal(outer.begin(), outer.end(), inner.begin(), std::greater_equal());
    };
    if (mode == ConvolutionMode::Valid && !covers(a, b) && !covers(b, a))
        throw InvalidArgument("in valid mode one operand must be at least as large as the other "
                              "along every axis");
}

Index4 extentOf(const Shape& shape) {
    Index4 extent{1, 1, 1, 1};
    std::copy(shape.rbegin(), shape.rend(), extent.begin());
    return extent;
}

enum class Placing { AsItIs, Reversed, ReversedAboutZero };

/// Adds `array` into zeros of the size `period`, wrapping round. Reversing also conjugates.
template <typename T>
std::vector<T> placeInPeriod(const Array<T>& array, const Index4& period, Placing placing) {
    const Index4 extent = extentOf(array.shape);
    const auto place = [&](int axis, std::size_t i) {
        if (placing == Placing::ReversedAboutZero)
            i = period[axis] - i % period[axis];
        else if (placing == Placing::Reversed)
            i = extent[axis] - 1 - i;
        return i < period[axis] ? i : i % period[axis];
    };
    std::vector<T> placed(product(period));
    const T* from = array.values.data();
    for (std::size_t z = 0; z < extent[2]; ++z)
        for (std::size_t y = 0; y < extent[1]; ++y) {
            T* row = &placed[(place(2, z) * period[1] + place(1, y)) * period[0]];
            for (std::size_t x = 0; x < extent[0]; ++x, ++from)
                if constexpr (isComplex<T>)
                    row[place(0, x)] += placing == Placing::AsItIs ? *from : std::conj(*from);
                else
                    row[place(0, x)] += *from;
        }
    return placed;
}

template <typename T>
Buffer wrapValues(std::vector<T>& values) {
    return Buffer::wrap(std::as_writable_bytes(std::span(values)));
}

template <typename T>
Array<T> combine(Device& device, const Array<T>& a, const Array<T>& b, ConvolutionMode mode,
                 Placing placing) {
    checkOperands(a.shape, a.values.size(), b.shape, b.values.size(), mode);
    Shape periods;
    Array<T> result;
    Index4 first{};
    for (std::size_t axis = 0; axis < a.shape.size(); ++axis) {
        const Window window = windowFor(a.shape[axis], b.shape[axis], mode, device.engine());
        periods.push_back(window.period);
        result.shape.push_back(window.count);
        first[a.shape.size() - 1 - axis] = window.first;
    }
    const Index4 period = extentOf(periods);
    const bool single = sizeof(T) == (isComplex<T> ? 2 : 1) * sizeof(float);
    const Transform forward{.shape = periods,
                            .type = isComplex<T> ? Type::C2C : Type::R2C,
                            .precision = single ? Precision::Single : Precision::Double};
    const Transform inverse{.shape = periods,
                            .type = isComplex<T> ? Type::C2C : Type::C2R,
                            .direction = Direction::Inverse,
                            .precision = forward.precision,
                            .multiplied = true};

    std::vector<T> periodic;
    device.withFallback(forward, Usage::Once, [&](Engine engine) {
        const auto spectrumOf = [&](const Array<T>& operand, Placing how) {
            periodic = placeInPeriod(operand, period, how);
            Plan& plan = cachedPlan(device, forward, engine);
            Buffer spectrum = plan.makeOutput();
            plan.execute(wrapValues(periodic), spectrum);
            return spectrum;
        };
        const Buffer left = spectrumOf(a, Placing::AsItIs);
        const Buffer right = spectrumOf(b, placing);
        Buffer output = wrapValues(periodic);
        cachedPlan(device, inverse, engine).execute(left, right, output);
    });
    trimPlans(device);

    const Index4 count = extentOf(result.shape);
    result.values.reserve(product(count));
    for (std::size_t z = first[2]; z < first[2] + count[2]; ++z)
        for (std::size_t y = first[1]; y < first[1] + count[1]; ++y) {
            const T* row = &periodic[(z * period[1] + y) * period[0] + first[0]];
            result.values.insert(result.values.end(), row, row + count[0]);
        }
    return result;
}

} // namespace

template <typename T>
Array<T> convolve(Device& device, const Array<T>& a, const Array<T>& b, ConvolutionMode mode) {
    return combine(device, a, b, mode, Placing::AsItIs);
}

template <typename T>
Array<T> correlate(Device& device, const Array<T>& a, const Array<T>& b, ConvolutionMode mode) {
    const bool circular = mode == ConvolutionMode::Circular;
    return combine(device, a, b, mode, circular ? Placing::ReversedAboutZero : Placing::Reversed);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define PHASOR_INSTANTIATE(T)                                                                      \
    template Array<T> convolve(Device&, const Array<T>&, const Array<T>&, ConvolutionMode);        \
    template Array<T> correlate(Device&, const Array<T>&, const Array<T>&, ConvolutionMode);
// NOLINTEND(bugprone-macro-parentheses)

PHASOR_INSTANTIATE(float)
PHASOR_INSTANTIATE(double)
PHASOR_INSTANTIATE(std::complex<float>)
PHASOR_INSTANTIATE(std::complex<double>)

} // namespace phasor::gpu
