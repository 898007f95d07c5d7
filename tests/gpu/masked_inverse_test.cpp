#include "gpu/fft.h"
#include "gpu/masked_inverse.h"
#include "tests/gpu/support.h"

namespace phasor::gpu::test {
namespace {

/// Differs along every axis, and is even, as the gain of a real filter must be.
struct Lowpass {
    explicit Lowpass(Shape realShape) : shape(std::move(realShape)) {
        shape.insert(shape.begin(), 3 - shape.size(), 1);
    }

    float at(std::size_t x, std::size_t y, std::size_t z) const {
        const auto fold = [&](std::size_t i, int axis) { return std::min(i, shape[axis] - i); };
        return 8.0F / static_cast<float>(8 + fold(x, 2) + 2 * fold(y, 1) + 3 * fold(z, 0));
    }

    void operator()(const BinBlock& block, std::span<float> gains) const {
        ASSERT_EQ(gains.size(), block.columns * block.rows * block.slices);
        for (std::size_t i = 0; i < gains.size(); ++i)
            gains[i] = at(block.x + i % block.columns, block.y + i / block.columns % block.rows,
                          block.z + i / block.columns / block.rows);
    }

    Values applyTo(const Values& values) const {
        Values spectrum = referenceDft(values, shape);
        for (std::size_t i = 0; i < spectrum.size(); ++i)
            spectrum[i] *= at(i % shape[2], i / shape[2] % shape[1], i / shape[2] / shape[1]);
        return referenceDft(spectrum, shape, true);
    }

    Shape shape;
};

std::vector<float> realParts(const Values& values) {
    std::vector<float> parts;
    for (const Exact& value : values)
        parts.push_back(static_cast<float>(value.real()));
    return parts;
}

double errorOfFloats(const std::vector<float>& found, const Values& expected) {
    return relativeError({found.begin(), found.end()}, expected);
}

class Masking : public EngineTest {
protected:
    static std::vector<Shape> shapes() {
        if (GetParam() == Engine::Radix2)
            return {{256}, {16, 64}};
        return {{50}, {6, 36}, {17, 19}, {3, 1}, {2, 3, 20}};
    }
};
PHASOR_ON_EVERY_ENGINE(Masking);

TEST(MaskingPartOfAPlane, TheRowsThatAreNeededAreRight) {
    // Small work groups make these columns wide, narrow, split and a convolution.
    Device device({.engine = Engine::Compute, .limits = {.sharedBytes = 1024, .groupThreads = 32}});
    for (const Shape& shape : {Shape{12, 10}, {120, 10}, {400, 6}, {37, 9}}) {
        SCOPED_TRACE(testing::PrintToString(shape));
        const Values plane = noise(elementCount(shape), 1, false);
        MaskedInverse masked(device, shape);
        masked.needOnlyRows(shape[0] * 2 / 3 - 1);
        masked.load(0, realParts(plane));
        masked.apply(Lowpass(shape));
        std::vector<float> found = masked.result().toVector<float>();
        Values expected = Lowpass(shape).applyTo(plane);
        found.resize((shape[0] * 2 / 3 - 1) * shape[1]);
        expected.resize(found.size());
        EXPECT_LE(errorOfFloats(found, expected), 1.5e-6);
    }
}

TEST_P(Masking, GainsApplyToEveryPlaneAndLeaveTheSpectra) {
    for (const Shape& shape : shapes()) {
        SCOPED_TRACE(testing::PrintToString(shape));
        const Lowpass lowpass(shape);
        const std::array planes{noise(elementCount(shape), 1, false),
                                noise(elementCount(shape), 2, false)};
        MaskedInverse masked(device(), shape, planes.size());
        for (std::size_t i = 0; i < planes.size(); ++i)
            masked.load(i, realParts(planes[i]));

        masked.apply(lowpass);
        for (std::size_t i = 0; i < planes.size(); ++i)
            EXPECT_LE(errorOfFloats(masked.result(i).toVector<float>(), lowpass.applyTo(planes[i])),
                      1.5e-6);
        Buffer ones = masked.makeGain();
        ones.write(std::vector<float>(masked.layout().size(), 1));
        masked.apply(ones);
        EXPECT_LE(errorOfFloats(masked.result(1).toVector<float>(), planes[1]), 1.5e-6);
    }
}

/// With small limits, these heights stand for those of large pictures.
TEST_P(Masking, TallPlanesWork) {
    Device small({.engine = GetParam(), .limits = {.sharedBytes = 1024, .groupThreads = 32}});
    for (const Shape& shape : {Shape{128, 8}, {256, 128}}) {
        const Values values = noise(elementCount(shape), 6, false);
        std::vector<float> plane = realParts(values);
        filter(small, plane, shape, Lowpass(shape));
        EXPECT_LE(errorOfFloats(plane, Lowpass(shape).applyTo(values)), 5e-7);
    }
}

TEST_P(Masking, TheLayoutLocatesEveryBin) {
    const Shape shape{16, 64};
    const Values plane = noise(elementCount(shape), 3, false);
    MaskedInverse masked(device(), shape);
    masked.load(0, realParts(plane));
    const BinLayout& layout = masked.layout();
    const auto stored = masked.spectrum().toVector<Complex>();
    const Values whole = referenceDft(plane, shape);
    const Lowpass lowpass(shape);
    std::vector<float> gains(layout.size());
    for (std::size_t y = 0; y < layout.rows; ++y)
        for (std::size_t x = 0; x < layout.columns; ++x) {
            ASSERT_LE(std::abs(Exact(stored.at(layout.index(x, y))) - whole[y * 64 + x]), 1e-4);
            gains.at(layout.index(x, y)) = lowpass.at(x, y, 0);
        }
    masked.apply(Buffer::wrap(std::as_writable_bytes(std::span(gains))));
    EXPECT_LE(errorOfFloats(masked.result().toVector<float>(), lowpass.applyTo(plane)), 5e-7);
}

TEST_P(Masking, FilterWorksInPlace) {
    for (const Shape& shape : shapes()) {
        const Values values = noise(elementCount(shape), 4, false);
        std::vector<float> plane = realParts(values);
        filter(device(), plane, shape, Lowpass(shape));
        EXPECT_LE(errorOfFloats(plane, Lowpass(shape).applyTo(values)), 1.5e-6)
            << testing::PrintToString(shape);
    }
}

TEST_P(Masking, OnlyComputeTakesAGainInGlsl) {
    const Shape shape{16, 64};
    const Values plane = noise(elementCount(shape), 5, false);
    MaskedInverse masked(device(), shape);
    const GainShader shader{"float gain(ivec3 bin) {"
                            "    return 8.0 / float(8 + bin.x + 2 * min(bin.y, 16 - bin.y));"
                            "}"};
    EXPECT_THROW(masked.apply(shader), InvalidArgument) << "nothing is loaded yet";
    masked.load(0, realParts(plane));
    if (GetParam() != Engine::Compute) {
        EXPECT_THROW(masked.apply(shader), Unsupported);
        return;
    }
    EXPECT_THROW(masked.apply(GainShader{"not GLSL"}), DeviceError);
    masked.apply(shader);
    EXPECT_LE(errorOfFloats(masked.result().toVector<float>(), Lowpass(shape).applyTo(plane)),
              5e-7);
}

} // namespace
} // namespace phasor::gpu::test
