#include "app/measure/strokes/distortion.h"
#include "app/pipeline/strokes/live_smoothing.h"
#include "app/steps/mask/strokes/jump_basis.h"
#include "gpu/device.h"
#include "tests/support/recipes.h"
#include "tests/support/stroke_shapes.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace phasor::test {
namespace {

/// One stroke of 20,000 points, with 100 corners.
Strokes longSaw() {
    std::vector<Point> teeth(100);
    for (int i = 0; i < 100; ++i)
        teeth[i] = std::polar(i % 2 == 0 ? 100.0 : 50.0, fullTurn * i / 100);
    return {{jittered(polygon(teeth, 200), 0.05, 1)}};
}

Recipe keepingCorners() {
    Recipe recipe = automaticLowPass();
    recipe.strokes.keepCorners = true;
    return recipe;
}

TEST(LongStrokes, ProgressRisesInSmallSteps) {
    gpu::Device device({.engine = gpu::Engine::Cpu});
    std::vector<double> shares = {0};
    Job job(device, {.onFraction = [&](double share) { shares.push_back(share); }});
    test::resultOf<Strokes>(keepingCorners(), longSaw(), job);
    shares.push_back(1);
    for (std::size_t i = 1; i < shares.size(); ++i) {
        ASSERT_GE(shares[i], shares[i - 1]);
        ASSERT_LT(shares[i], shares[i - 1] + 0.2);
    }
}

TEST(LongStrokes, CancellingAtAnyStageStopsThereAndSpoilsNothing) {
    gpu::Device device({.engine = gpu::Engine::Cpu});
    const StrokeRequest request{std::make_shared<const Source>(Source{longSaw()}), keepingCorners(),
                                0};
    LiveSmoothing live;
    for (const double limit : {0.05, 0.3, 0.55, 0.85}) {
        double reached = 0;
        Job job(device, {[&] { return reached > limit; }, [&](double share) { reached = share; }});
        EXPECT_THROW(live.render(request, job), Cancelled) << limit;
        EXPECT_LT(reached, limit + 0.05);
    }
    Job job(device);
    EXPECT_EQ(*live.render(request, job).results,
              test::resultOf<Strokes>(request.recipe, longSaw(), job).strokes);
}

TEST(LongStrokes, TheTransformGivesTheSameProductsAsSumming) {
    const std::vector<std::size_t> corners = {0, 3, 700, 2048, 4095};
    const JumpBasis basis(4096, true, corners);
    gpu::Device device({.engine = gpu::Engine::Cpu});
    for (const Eigen::Index first : {0, 3002}) {
        Eigen::VectorXd weights(4096 - first);
        for (Eigen::Index row = 0; row < weights.size(); row += 2)
            weights[row] = weights[row + 1] = 1.0 + static_cast<double>(row);
        Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(5, 5);
        basis.forEachBlock(
            first, weights.size(), {}, [&](Eigen::Index start, const JumpBasis::Block& block) {
                for (Eigen::Index row = 0; row < block.rows(); ++row) {
                    const Eigen::VectorXd values = block.row(row).tail(5);
                    sums += weights[start + row - first] * values * values.transpose();
                }
            });
        EXPECT_LT((basis.cornerProducts(first, weights, device) - sums).norm(),
                  1e-12 * sums.norm());
    }
}

TEST(LongStrokes, DeviationIsTheFurthestOfAllPoints) {
    for (const int count : {2, 3, 64, 1000}) {
        const Stroke result = sampled(spiralAt, 300, false);
        const Stroke original = jittered(sampled(spiralAt, count, false), 3, count);
        double furthest = 0;
        for (const Point point : original.points)
            furthest = std::max(furthest, distanceToStroke(point, result));
        EXPECT_DOUBLE_EQ(measureDistortion(original, result).deviation, furthest) << count;
    }
}

} // namespace
} // namespace phasor::test
