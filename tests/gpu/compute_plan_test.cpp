#include "gpu/plan/compute_passes.h"

#include <gtest/gtest.h>

#include <random>

namespace phasor::gpu::test {
namespace {

constexpr Limits leastOfOpenGl{.sharedBytes = 32 << 10, .groupThreads = 1024};
constexpr Limits desktopCard{.sharedBytes = 48 << 10, .groupThreads = 1024};

std::size_t tripsFor(const Transform& what) {
    return planComputePasses(makeProblem(what), desktopCard).size();
}

TEST(ComputePlans, CommonSizesTakeFewTripsThroughMemory) {
    EXPECT_EQ(tripsFor({.shape = {8192}}), 1);
    EXPECT_EQ(tripsFor({.shape = {4099}}), 1);
    EXPECT_EQ(tripsFor({.shape = {1 << 20}}), 2);
    EXPECT_EQ(tripsFor({.shape = {2048, 2048}}), 2);
    EXPECT_EQ(tripsFor({.shape = {4099, 4099}}), 2);
    EXPECT_EQ(tripsFor({.shape = {8192, 8192}, .type = Type::R2C}), 3);

    for (const Shape& shape : {Shape{4000, 6000}, {6000, 4000}, {8192, 8192}}) {
        Problem masked = makeProblem({.shape = shape, .type = Type::C2R});
        masked.input = View::panelled(masked.spectrumExtent(), computePanel(masked, desktopCard));
        EXPECT_EQ(planComputePasses(masked, desktopCard).size(), 2);
    }
}

TEST(ComputePlans, ALargeComplexTransformNeedsNoScratch) {
    for (const Pass& pass : planComputePasses(makeProblem({.shape = {8192, 8192}}), desktopCard))
        EXPECT_EQ(pass.to, Slot::Output);
}

TEST(ComputePlans, KernelsKeepWithinTheLimits) {
    std::mt19937 random(1);
    for (int i = 0; i < 600; ++i) {
        const Limits limits = std::array{leastOfOpenGl, desktopCard, Limits{512, 8}}[i % 3];
        const auto side = [&] { return 1 + random() % (2 << random() % 14); };
        const Problem problem =
            makeProblem({.shape = {i % 2 == 0 ? fastLength(side()) : side(), side()},
                         .type = static_cast<Type>(random() % 4),
                         .precision = static_cast<Precision>(random() % 2)});
        SCOPED_TRACE(testing::PrintToString(problem.size));
        for (const Pass& pass : planComputePasses(problem, limits)) {
            const Kernel& kernel = pass.kernel;
            ASSERT_LE(kernel.threads(), limits.groupThreads);
            ASSERT_LE(kernel.length * kernel.linesPerRound() * problem.scalarBytes() *
                          (kernel.exchangesPairs ? 2 : 1),
                      limits.sharedBytes);
            ASSERT_EQ(kernel.lines % kernel.rounds, 0);
            ASSERT_TRUE(kernel.rounds == 1 || kernel.loadsAcross == kernel.storesAcross);
        }
    }
}

} // namespace
} // namespace phasor::gpu::test
