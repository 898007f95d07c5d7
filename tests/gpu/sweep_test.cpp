// Many sizes, since FFT libraries tend to fail at isolated ones. By default a quick, seeded part
// runs. PHASOR_SWEEP=full runs all of it, which is for a real GPU; it can be spread over processes
// with GTEST_TOTAL_SHARDS and GTEST_SHARD_INDEX.

#include "tests/gpu/support.h"

#include <bit>
#include <random>

namespace phasor::gpu::test {
namespace {

bool isFullSweep() {
    const char* value = std::getenv("PHASOR_SWEEP");
    return value != nullptr && std::string_view(value) == "full";
}

/// Seeded transforms. The engine only decides whether their lengths are powers of two.
class RandomTransforms {
public:
    RandomTransforms(Engine engine, unsigned seed) : m_engine(engine), m_random(seed) {}

    std::size_t below(std::size_t count) { return m_random() % count; }

    /// Evenly spread in its logarithm, and smooth half of the time.
    std::size_t length(double fewestBits, double mostBits) {
        const double bits = fewestBits + (mostBits - fewestBits) * (below(1 << 24) + 1) / (1 << 24);
        const auto value = static_cast<std::size_t>(std::exp2(bits));
        const bool smooth = below(2) == 0;
        return m_engine == Engine::Radix2 ? std::bit_floor(value)
               : smooth                   ? fastLength(value)
                                          : value;
    }

    /// Any type, direction and layout.
    Transform around(const Shape& shape) {
        const auto format = [&] { return static_cast<ComplexFormat>(below(4) % 3); };
        return {.shape = shape,
                .type = static_cast<Type>(below(4)),
                .direction = static_cast<Direction>(below(2)),
                .precision = below(6) == 0 ? Precision::Double : Precision::Single,
                .batch = elementCount(shape) < 1 << 16 ? 1 + below(3) : 1,
                .input = {.format = format()},
                .output = {.format = format()},
                .inPlace = below(3) == 0,
                .transposed = shape.size() == 2 && below(4) == 0,
                .centred = below(4) == 0};
    }

    /// About 2^bits elements.
    Shape shape(int rank, double bits) {
        Shape sides;
        for (; rank > 0; --rank) {
            sides.push_back(
                length(rank == 1 ? std::max(bits - 2, 0.0) : 0, bits * (rank == 1 ? 1 : 0.7)));
            bits = std::max(bits - std::log2(sides.back()), 0.0);
        }
        std::rotate(sides.begin(), sides.begin() + below(sides.size()), sides.end());
        return sides;
    }

private:
    Engine m_engine;
    std::mt19937 m_random;
};

constexpr unsigned sweepParts = 16;

class Sweeps : public testing::TestWithParam<std::tuple<Engine, unsigned>> {
protected:
    static Engine engine() { return std::get<0>(GetParam()); }
    static unsigned part() { return std::get<1>(GetParam()); }
    static void check(const Transform& what) { checkTransform(sharedDevice(engine()), what); }
};
INSTANTIATE_TEST_SUITE_P(Engines, Sweeps,
                         testing::Combine(testing::ValuesIn(allEngines),
                                          testing::Range(0U, isFullSweep() ? sweepParts : 1U)));

TEST_P(Sweeps, EveryLengthTo512) {
    // The compute engine compiles for each length, so the quick part gives it only a few.
    const std::size_t quickStep = engine() == Engine::Compute    ? 170
                                  : engine() == Engine::Fragment ? 17
                                                                 : 1;
    for (std::size_t length = 1 + part(); length <= 512;
         length += isFullSweep() ? sweepParts : quickStep)
        for (const Type type : {Type::C2C, Type::R2C, Type::C2R})
            if (isFullSweep() || type == Type::C2C || engine() == Engine::Cpu)
                check({.shape = {length}, .type = type, .batch = 3});
}

TEST_P(Sweeps, RandomLengths) {
    RandomTransforms random(engine(), part());
    for (int i = 0; i < (isFullSweep() ? 5 : 1); ++i)
        check(random.around({random.length(9, isFullSweep() ? 20 : 14)}));
    if (isFullSweep())
        check(random.around({random.length(20, part() < 4 ? 22 : 21)}));
}

TEST_P(Sweeps, RandomShapes) {
    RandomTransforms random(engine(), 100 + part());
    for (int i = 0; i < (isFullSweep() ? 8 : 2); ++i)
        check(random.around(random.shape(2 + i % 2, isFullSweep() ? 13 + i : 10)));
}

/// Small limits bring every kind of pass within reach of small arrays.
TEST_P(Sweeps, SmallDeviceLimits) {
    Device device(
        {.engine = engine(),
         .limits = {
             .sharedBytes = 1024, .groupThreads = 16, .groupCount = 64, .textureSize = 256}});
    RandomTransforms random(engine(), 200 + part());
    for (int i = 0; i < (isFullSweep() ? 6 : 2); ++i)
        checkTransform(device, random.around(random.shape(1 + i % 3, 10)));
    checkTransform(device, {.shape = {64, 8}});                    // Split columns.
    checkTransform(device, {.shape = {37, 6}, .type = Type::R2C}); // Narrow ones.
}

class LargeSizes : public EngineTest {};
PHASOR_ON_EVERY_ENGINE(LargeSizes);

TEST_P(LargeSizes, LengthsThatHaveTroubledOtherLibrariesWork) {
    if (!isFullSweep())
        GTEST_SKIP() << "PHASOR_SWEEP is not full";
    for (const std::size_t length : {3146, 3718, 4394, 8191, 11520, 11664})
        check({.shape = {length}, .batch = 2});
    for (const Shape& shape : {Shape{8192, 40}, {4099, 66}, {2048, 130}, {40, 8192}})
        check({.shape = shape, .type = shape[0] == 8192 ? Type::C2R : Type::R2C});
}

TEST_P(LargeSizes, SixteenMillionPointsWork) {
    if (!isFullSweep())
        GTEST_SKIP() << "PHASOR_SWEEP is not full";
    check({.shape = {1 << 24}});
}

} // namespace
} // namespace phasor::gpu::test
