#include "gpu/fft.h"

#include "gpu/engines/device_state.h"
#include "gpu/engines/staging.h"
#include "gpu/platform/memory.h"

#include <algorithm>

namespace phasor::gpu {
namespace {

template <typename Out, typename In>
std::vector<Out> transformAll(Device& device, std::span<const In> input, const Shape& shape,
                              Type type, Direction direction = Direction::Forward) {
    constexpr bool single = std::is_same_v<In, float> || std::is_same_v<In, Complex>;
    Transform what{.shape = shape.empty() && type != Type::C2R ? Shape{input.size()} : shape,
                   .type = type,
                   .direction = direction,
                   .precision = single ? Precision::Single : Precision::Double};
    const std::size_t itemBytes = what.inputBytes();
    if (input.size_bytes() % itemBytes != 0)
        throw InvalidArgument("the input's length is not a multiple of what its shape holds");
    what.batch = input.size_bytes() / itemBytes;
    std::vector<Out> output = platform::zeros<Out>(what.outputBytes() / sizeof(Out));
    transform(device, what, input, output);
    return output;
}

} // namespace

void transformBytes(Device& device, const Transform& transform, std::span<const std::byte> input,
                    std::span<std::byte> output) {
    const Buffer source = wrapForReading(input);
    Buffer target = Buffer::wrap(output);
    device.withFallback(transform, Usage::Once, [&](Engine engine) {
        Plan& plan = cachedPlan(device, transform, engine);
        if (input.data() != output.data() || !usesOpenGl(engine) || device.engine() == engine) {
            plan.execute(source, target);
            return;
        }
        // A GPU that fails while the result is copied back must leave the next engine its input.
        std::vector<std::byte> copy(output.begin(), output.end());
        Buffer data = Buffer::wrap(copy);
        plan.execute(data);
        std::copy(copy.begin(), copy.end(), output.begin());
    });
    if (input.size() + output.size() > (64 << 20))
        trimPlans(device);
}

std::vector<Complex> fft(Device& device, std::span<const Complex> input, const Shape& shape) {
    return transformAll<Complex>(device, input, shape, Type::C2C);
}

std::vector<Complex> ifft(Device& device, std::span<const Complex> input, const Shape& shape) {
    return transformAll<Complex>(device, input, shape, Type::C2C, Direction::Inverse);
}

std::vector<Complex> rfft(Device& device, std::span<const float> input, const Shape& shape) {
    return transformAll<Complex>(device, input, shape, Type::R2C);
}

std::vector<float> irfft(Device& device, std::span<const Complex> input, const Shape& shape) {
    return transformAll<float>(device, input, shape, Type::C2R);
}

std::vector<DoubleComplex> fft(Device& device, std::span<const DoubleComplex> input,
                               const Shape& shape) {
    return transformAll<DoubleComplex>(device, input, shape, Type::C2C);
}

std::vector<DoubleComplex> ifft(Device& device, std::span<const DoubleComplex> input,
                                const Shape& shape) {
    return transformAll<DoubleComplex>(device, input, shape, Type::C2C, Direction::Inverse);
}

std::vector<DoubleComplex> rfft(Device& device, std::span<const double> input, const Shape& shape) {
    return transformAll<DoubleComplex>(device, input, shape, Type::R2C);
}

std::vector<double> irfft(Device& device, std::span<const DoubleComplex> input,
                          const Shape& shape) {
    return transformAll<double>(device, input, shape, Type::C2R);
}

} // namespace phasor::gpu
