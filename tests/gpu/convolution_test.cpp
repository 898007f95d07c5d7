// The modes are compared with SciPy in tests/cli/test_fft.py.

#include "gpu/convolution.h"
#include "tests/gpu/support.h"

namespace phasor::gpu::test {
namespace {

class Convolutions : public EngineTest {};
PHASOR_ON_EVERY_ENGINE(Convolutions);

template <typename T>
Array<T> arrayOf(const Values& values, const Shape& shape) {
    Array<T> array{{}, shape};
    for (const Exact& value : values)
        if constexpr (std::is_floating_point_v<T>)
            array.values.push_back(static_cast<T>(value.real()));
        else
            array.values.emplace_back(value);
    return array;
}

TEST_P(Convolutions, LinearMatchesTheSumIn2d) {
    const Values a = noise(12 * 26, 1, false);
    const Values b = noise(5 * 7, 2, false);
    Values expected(16 * 32);
    for (std::size_t i = 0; i < a.size(); ++i)
        for (std::size_t j = 0; j < b.size(); ++j)
            expected[(i / 26 + j / 7) * 32 + i % 26 + j % 7] += a[i] * b[j];
    const auto found = convolve(device(), arrayOf<float>(a, {12, 26}), arrayOf<float>(b, {5, 7}));
    EXPECT_EQ(found.shape, (Shape{16, 32}));
    EXPECT_LE(relativeError({found.values.begin(), found.values.end()}, expected), 5e-7);
}

TEST_P(Convolutions, CircularCorrelationConjugatesAndWraps) {
    using Value = std::complex<float>;
    const Values a = noise(64, 3);
    const Values b = noise(70, 4);
    Values expected(64);
    for (std::size_t lag = 0; lag < 64; ++lag)
        for (std::size_t n = 0; n < b.size(); ++n)
            expected[lag] += a[(n + lag) % 64] * std::conj(b[n]);
    const auto found = correlate(device(), arrayOf<Value>(a, {64}), arrayOf<Value>(b, {70}),
                                 ConvolutionMode::Circular);
    EXPECT_LE(relativeError({found.values.begin(), found.values.end()}, expected), 5e-7);
}

} // namespace
} // namespace phasor::gpu::test
