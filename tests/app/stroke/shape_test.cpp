#include "app/document/examples.h"
#include "app/formats/read.h"
#include "app/measure/strokes/epicycles.h"
#include "app/measure/strokes/fourier_series.h"
#include "app/measure/strokes/shape_match.h"
#include "app/measure/strokes/trace_silhouette.h"
#include "app/pipeline/strokes/filter_strokes.h"
#include "gpu/device.h"
#include "tests/support/corpus.h"
#include "tests/support/stroke_shapes.h"

namespace phasor::test {
namespace {

class Shapes : public testing::Test {
protected:
    gpu::Device m_device{gpu::Engine::Cpu};
    Job m_job{m_device};
};

/// Rotated, scaled, moved and, if closed, reversed and restarted.
Stroke disguised(Stroke stroke, std::size_t seed) {
    std::vector<Point>& points = stroke.points;
    for (Point& point : points)
        point = point * std::polar(0.3 + 0.7 * seed, 1.0 + seed) + Point(1e3, -40.0 * seed);
    if (stroke.closed) {
        std::reverse(points.begin(), points.end());
        std::rotate(points.begin(), points.begin() + (7 * seed + 3) % points.size(), points.end());
    }
    return stroke;
}

TEST_F(Shapes, SquareHasItsClosedFormSeries) {
    Stroke doubled{{{0, 0}, {50, 0}, {50, 0}, {50, 50}, {0, 50}, {0, 0}}};
    doubled.closed = looksClosed(doubled.points);
    for (Stroke stroke : {square(), square(50), doubled})
        for (const int direction : {1, -1}) {
            const auto series = fourierSeries({&stroke, 1}, 8, OpenStrokes::Jump, m_job).at(0);
            EXPECT_LT(std::abs(series[0] - Point(25, 25)), 1e-4);
            EXPECT_NEAR(std::abs(series[direction]), 28.658, 1e-3);
            EXPECT_NEAR(std::abs(series[-3 * direction]), 3.184, 1e-3);
            EXPECT_NEAR(std::abs(series[5 * direction]), 1.146, 1e-3);
            EXPECT_NEAR(std::abs(series[3 * direction]), 0, 1e-4);
            std::reverse(stroke.points.begin(), stroke.points.end());
        }
}

TEST_F(Shapes, DescriptorsSeeThroughDisguises) {
    const auto eightAt = [](double u) {
        return Point(std::cos(fullTurn * u), 0.4 * std::sin(2 * fullTurn * u));
    };
    const std::vector<Stroke> shapes = {square(),
                                        polygon(starCorners()),
                                        sampled(flowerAt, 90, true),
                                        sampled(eightAt, 77, true),
                                        sampled(spiralAt, 120, false),
                                        sampled(waveAt, 50, false),
                                        {square().points}};
    const std::vector<Descriptor> known = describeShapes(shapes, m_job);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        const Stroke query = disguised(shapes[i], i);
        const auto matches = rankShapes(describeShapes({&query, 1}, m_job).at(0), known);
        EXPECT_EQ(matches[0].index, i);
        EXPECT_LT(matches[0].distance, 1e-3) << i;
        EXPECT_GT(matches[1].distance, 0.05) << i;
    }
    const Stroke tap{{{3, 4}}};
    EXPECT_NEAR(describeShapes({&tap, 1}, m_job).at(0).distanceTo(known[0]), 1, 1e-9);
}

TEST_F(Shapes, EveryWingMatchesItselfFirst) {
    SKIP_WITHOUT_CORPUS();
    const Source source = readSource(corpusFile("strokes/mosquito_wing_outlines.csv"), {}, m_job);
    const std::vector<Stroke>& wings = std::get<Strokes>(source.data).strokes;
    ASSERT_EQ(wings.size(), 126U);
    const std::vector<Descriptor> known = describeShapes(wings, m_job);
    for (std::size_t i = 0; i < wings.size(); ++i) {
        Stroke query = disguised(wings[i], i);
        query.closed = looksClosed(query.points);
        EXPECT_EQ(rankShapes(describeShapes({&query, 1}, m_job).at(0), known)[0].index, i);
    }
}

TEST_F(Shapes, EpicyclesRedrawTheStroke) {
    for (const Stroke& stroke : {polygon(starCorners()), sampled(spiralAt, 200, false)}) {
        const Epicycles epicycles = Epicycles::of(stroke, m_job);
        const std::vector<Point> tips = epicycles.trace(256, 1000);
        EXPECT_LT(largestGap({tips}, stroke), 2);
        EXPECT_LT(std::abs(epicycles.joints(256, 0.25).back() - tips[250]), 1e-9);
        for (const Point tip : epicycles.trace(1, 20))
            EXPECT_NEAR(std::abs(tip - epicycles.centre), std::abs(epicycles.vectors[0].start),
                        1e-9);
    }
}

TEST(Closure, IsGuessedFromTheGap) {
    const auto arc = [](double share, int count) {
        return sampled([=](double u) { return circleAt(share * u); }, count, false).points;
    };
    EXPECT_TRUE(looksClosed(square().points));
    EXPECT_TRUE(looksClosed(std::vector<Point>{{0, 0}, {0, 30}, {100, 30}, {100, 0}}));
    EXPECT_TRUE(looksClosed(std::vector<Point>{{0, 0}, {9, 0}, {0, 9}, {0, 0}}));
    EXPECT_TRUE(looksClosed(starCorners()));
    EXPECT_TRUE(looksClosed(arc(0.97, 80)));
    EXPECT_TRUE(looksClosed(arc(1.03, 80)));
    EXPECT_FALSE(looksClosed(arc(0.85, 80)));
    EXPECT_FALSE(looksClosed(arc(0.5, 6)));
    EXPECT_FALSE(looksClosed(std::vector<Point>{{0, 0}, {9, 0}, {0, 9}, {9, 9}}));
    EXPECT_FALSE(looksClosed(std::vector<Point>{{0, 0}, {1, 0}, {2, 0}, {30, 0}}));
    EXPECT_FALSE(looksClosed(std::vector<Point>(9, Point(1, 1))));
    EXPECT_FALSE(looksClosed({}));
}

Image paintedImage(int channels, const std::function<double(Point)>& coverage) {
    Image image({.width = 160, .height = 120, .channels = channels});
    const auto samples = image.samples<std::uint8_t>();
    std::fill(samples.begin(), samples.end(), 90);
    for (int y = 0; y < 120; ++y)
        for (int x = 0; x < 160; ++x)
            samples[(y * 160 + x + 1) * channels - 1] =
                std::lround(255 * std::clamp(coverage({x + 0.5, y + 0.5}), 0.0, 1.0));
    return image;
}

TEST_F(Shapes, SilhouetteIsTheOuterOutlineToAFractionOfAPixel) {
    const Point centre(70.3, 60.6);
    // A ring with an island in its hole, and a speck outside.
    const auto subject = [&](Point place) {
        const double radius = std::abs(place - centre);
        const bool speck = std::abs(place - Point(140, 20)) < 2;
        return speck || radius < 10 ? 1 : radius < 20 ? 0 : 40.5 - radius;
    };
    for (const Image& image : {paintedImage(1, subject), paintedImage(4, subject),
                               paintedImage(1, [&](Point place) { return 1 - subject(place); })}) {
        const Strokes traced = traceSilhouette(image, m_job);
        ASSERT_EQ(traced.strokes.size(), 1U);
        EXPECT_TRUE(traced.strokes[0].closed);
        EXPECT_GT(traced.strokes[0].points.size(), 200U);
        for (const Point point : traced.strokes[0].points)
            ASSERT_NEAR(std::abs(point - centre), 40, 0.15);
    }
}

TEST_F(Shapes, SilhouetteClearCornersAreNotTheSubject) {
    Image image = paintedImage(2, [](Point place) { return std::abs(place - Point(80, 60)) < 95; });
    for (int y = 40; y < 70; ++y)
        for (int x = 50; x < 90; ++x)
            image.samples<std::uint8_t>()[std::size_t{2} * (y * 160 + x)] = 220;
    const Strokes traced = traceSilhouette(image, m_job);
    ASSERT_EQ(traced.strokes.size(), 1U);
    EXPECT_NEAR(enclosureOf(traced.strokes[0].points).area, 1200, 1);
}

TEST_F(Shapes, SilhouetteClosesAlongTheImagesEdgeAndRefusesAFlatOne) {
    const Strokes traced = traceSilhouette(
        paintedImage(1, [](Point place) { return place.real() < 30 && place.imag() < 20; }), m_job);
    ASSERT_EQ(traced.strokes.size(), 1U);
    EXPECT_NEAR(enclosureOf(traced.strokes[0].points).area, 600, 1);
    EXPECT_THROW(traceSilhouette(paintedImage(1, [](Point) { return 1; }), m_job), Error);
}

TEST(StrokeExample, HasTheRecipeThatItsFileWouldOpenWith) {
    const Example example = examples().back();
    EXPECT_EQ(example.recipe, startingRecipe(std::get<Strokes>(example.makeData())));
}

} // namespace
} // namespace phasor::test
