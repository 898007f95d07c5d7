#include "gpu/fft.h"
#include "gpu/plan.h"
#include "tests/gpu/support.h"

namespace phasor::gpu::test {
namespace {

constexpr std::array everyType{Type::C2C, Type::R2C, Type::C2R, Type::R2R};

class Transforms : public EngineTest {};
PHASOR_ON_EVERY_ENGINE(Transforms);

TEST_P(Transforms, EveryTypeAndRankMatchesTheDefinition) {
    for (const Shape& shape : {Shape{64}, {45}, {16, 32}, {6, 17}, {3, 5, 14}})
        for (const Type type : everyType)
            check({.shape = shape, .type = type, .batch = 3});
}

TEST_P(Transforms, InversesDivideByTheCount) {
    for (const Shape& shape : {Shape{4, 8}, {3, 5}})
        for (const Type type : {Type::C2C, Type::R2R})
            check({.shape = shape, .type = type, .direction = Direction::Inverse});
}

TEST_P(Transforms, DoublePrecisionIsAccurateOrRefused) {
    for (const Type type : everyType)
        check({.shape = {3, 10}, .type = type, .precision = Precision::Double});
    for (const std::size_t length : {17, 1 << 13})
        check({.shape = {length}, .precision = Precision::Double});
}

TEST_P(Transforms, AxesOfOneAndTwoWork) {
    for (const Shape& shape : {Shape{1}, {2}, {1, 4}, {4, 1}, {2, 1, 2}})
        for (const Type type : {Type::C2C, Type::R2C, Type::C2R})
            check({.shape = shape, .type = type, .batch = 8});
}

TEST_P(Transforms, LinesLongerThanATextureOrAWorkGroupWork) {
    if (GetParam() == Engine::Radix2)
        return check({.shape = {4096}});
    check({.shape = {1 << 16}});
    check({.shape = {44100}, .type = Type::R2C});
    check({.shape = {20011}, .type = Type::C2R});
}

TEST_P(Transforms, InPlaceUsesPaddedRows) {
    for (const Shape& shape : {Shape{8}, {4, 4}, {3, 5}})
        for (const Type type : everyType)
            check({.shape = shape, .type = type, .batch = 2, .inPlace = true});
    EXPECT_EQ((Transform{.shape = {5, 9}, .type = Type::R2C, .inPlace = true}.inputBytes()),
              5 * 10 * sizeof(float));
}

TEST_P(Transforms, StridesLeaveTheGapsAlone) {
    const Layout sparse{.strides = {40, 2}, .batchDistance = 333};
    const Layout itemsInterleaved{.strides = {48, 3}, .batchDistance = 1};
    for (const Type type : everyType)
        check({.shape = {8, 16},
               .type = type,
               .batch = 3,
               .input = type == Type::R2C ? sparse : itemsInterleaved,
               .output = type == Type::R2C ? itemsInterleaved : sparse});
}

TEST_P(Transforms, ComplexFormatsConvert) {
    const Layout swapped{.format = ComplexFormat::Swapped};
    const Layout split{.format = ComplexFormat::Split};
    const Layout apart{.format = ComplexFormat::Split, .planeDistance = 301};
    check({.shape = {4, 8}, .batch = 2, .input = swapped, .output = split});
    check({.shape = {64}, .batch = 2, .input = split, .output = swapped, .inPlace = true});
    check({.shape = {4, 8}, .type = Type::R2C, .output = apart});
    check({.shape = {4, 8}, .type = Type::C2R, .input = apart});
}

TEST_P(Transforms, OutputCanBeTransposed) {
    for (const Type type : everyType)
        check({.shape = {2, 8}, .type = type, .batch = 2, .transposed = true});
    check({.shape = {2, 8}, .inPlace = true, .transposed = true});
}

TEST_P(Transforms, CentringMatchesFftshift) {
    for (const Shape& shape : {Shape{8, 4}, {3, 5}})
        for (const Type type : everyType)
            check({.shape = shape, .type = type, .centred = true});
    check({.shape = {8, 4}, .direction = Direction::Inverse, .inPlace = true, .centred = true});
    check({.shape = {9}, .direction = Direction::Inverse, .centred = true});
}

TEST_P(Transforms, C2rIgnoresImaginaryPartsAtDcAndNyquist) {
    const std::vector<Complex> half{{4, 100}, {0, 0}, {8, -50}};
    EXPECT_EQ(irfft(device(), half, {4}), (std::vector<float>{3, -1, 3, -1}));
}

TEST_P(Transforms, APlanRunsManyTimesOnResidentBuffers) {
    Plan plan(device(), {.shape = {4}, .type = Type::C2R});
    Buffer input = plan.makeInput();
    Buffer output = plan.makeOutput();
    EXPECT_EQ(plan.engine(), GetParam());
    EXPECT_EQ(input.onHost(), GetParam() == Engine::Cpu);
    for (const float dc : {4.0F, 8.0F}) {
        const std::vector<Complex> half{dc, 2, 0};
        input.write(half);
        plan.execute(input, output);
        const float mean = dc / 4;
        EXPECT_EQ(output.toVector<float>(), (std::vector{mean + 1, mean, mean - 1, mean}));
        EXPECT_EQ(input.toVector<Complex>(), half);
    }
}

TEST_P(Transforms, AnInputCanBeRewrittenWhileItsTransformStillRuns) {
    const Shape shape{16, 32};
    Plan plan(device(), {.shape = shape});
    Buffer input = plan.makeInput();
    std::array outputs{plan.makeOutput(), plan.makeOutput()};
    for (const unsigned i : {0, 1}) {
        const Values values = noise(elementCount(shape), i);
        input.write(std::vector<Complex>(values.begin(), values.end()));
        plan.execute(input, outputs[i]);
    }
    for (const unsigned i : {0, 1}) {
        const auto found = outputs[i].toVector<Complex>();
        EXPECT_LE(relativeError({found.begin(), found.end()},
                                referenceDft(noise(found.size(), i), shape)),
                  5e-7);
    }
}

TEST_P(Transforms, WrongBuffersAreRefused) {
    Plan plan(device(), {.shape = {8}});
    Buffer input = plan.makeInput();
    Buffer output = plan.makeOutput();
    Buffer small(device(), GetParam(), 63);
    EXPECT_THROW(plan.execute(small, output), InvalidArgument);
    EXPECT_THROW(plan.execute(input, small), InvalidArgument);
    EXPECT_THROW(plan.execute(input), InvalidArgument);
    EXPECT_THROW(plan.execute(input, input, output), InvalidArgument);
    EXPECT_THROW(small.write(std::vector<float>(15), 4), InvalidArgument);
}

TEST(Descriptions, NonsenseIsRefused) {
    const std::size_t huge = std::size_t{1} << 40;
    for (const Transform& bad : {Transform{},
                                 {.shape = {4, 0}},
                                 {.shape = {2, 2, 2, 2}},
                                 {.shape = {4}, .batch = 0},
                                 {.shape = {huge, huge}},
                                 {.shape = {4}, .transposed = true},
                                 {.shape = {4, 4}, .input = {.strides = {1}}},
                                 {.shape = {4, 4}, .output = {.strides = {3, 1}}},
                                 {.shape = {4}, .type = Type::R2C, .multiplied = true}})
        EXPECT_THROW(bad.inputBytes(), InvalidArgument) << describe(bad);
}

TEST(Descriptions, FastLengthIsTheNextSevenSmoothNumber) {
    std::size_t next = 2048;
    for (std::size_t length = 2048; length >= 1; --length) {
        std::size_t rest = length;
        for (const std::size_t prime : {2, 3, 5, 7})
            while (rest % prime == 0)
                rest /= prime;
        next = rest == 1 ? length : next;
        ASSERT_EQ(fastLength(length), next) << length;
    }
}

} // namespace
} // namespace phasor::gpu::test
