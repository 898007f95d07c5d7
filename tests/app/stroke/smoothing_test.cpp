#include "app/data/quantile.h"
#include "app/measure/strokes/distortion.h"
#include "app/steps/mask/strokes/stroke_smoother.h"
#include "gpu/device.h"
#include "tests/support/recipes.h"
#include "tests/support/stroke_shapes.h"

#include <gtest/gtest.h>

namespace phasor::test {
namespace {

using Ends = StrokeSettings::Ends;

class Smoothing : public testing::TestWithParam<gpu::Engine> {
protected:
    /// Kept between tests, as building shaders takes longer than any of them.
    static gpu::Device& device() {
        static auto* shared = new gpu::Device;
        shared->setEngine(GetParam());
        return *shared;
    }
    std::vector<Stroke> smoothAll(const std::vector<Stroke>& strokes, const Recipe& recipe) {
        return test::resultOf<Strokes>(recipe, {strokes}, m_job).strokes;
    }
    Stroke smooth(const Stroke& stroke, const Recipe& recipe) {
        return smoothAll({stroke}, recipe).at(0);
    }

    Job m_job{device()};
};

INSTANTIATE_TEST_SUITE_P(Engines, Smoothing, testing::ValuesIn(gpu::allEngines),
                         [](const auto& tested) { return std::string(engineName(tested.param)); });

double rmsFrom(const Stroke& truth, const Stroke& stroke) {
    double squares = 0;
    for (const Point point : stroke.points)
        squares += std::pow(distanceToStroke(point, truth), 2);
    return std::sqrt(squares / static_cast<double>(stroke.points.size()));
}

TEST_P(Smoothing, AutomaticCutoffRecoversJitteredShapes) {
    Recipe recipe = automaticLowPass();
    recipe.strokes.ends = Ends::Free;
    // The manual's figures. The median of 20 other seeds lies within 15% of them.
    constexpr double spread = 1.15;
    const std::tuple<const char*, Curve, bool, double> shapes[] = {
        {"circle", circleAt, true, 0.18},
        {"flower", flowerAt, true, 0.29},
        {"spiral", spiralAt, false, 0.28},
        {"wave", waveAt, false, 0.25}};
    for (const auto& [name, curve, closed, figure] : shapes) {
        const Stroke truth = sampled(curve, 600, closed);
        // A closed shape may be sampled with or without its end at u = 1.
        for (const bool stopsShort : {closed, false}) {
            std::vector<Stroke> noisy;
            for (unsigned seed = 0; seed < 20; ++seed) {
                noisy.push_back(jittered(sampled(curve, 400, stopsShort), 1.5, seed));
                noisy.back().closed = looksClosed(noisy.back().points);
                ASSERT_EQ(noisy.back().closed, closed) << name;
            }
            std::vector<double> errors;
            std::vector<double> areas;
            for (const Stroke& result : smoothAll(noisy, recipe)) {
                errors.push_back(rmsFrom(truth, result));
                areas.push_back(
                    std::abs(enclosureOf(result.points).area / enclosureOf(truth.points).area - 1));
            }
            EXPECT_LT(medianOf(errors), spread * figure) << name;
            if (!closed)
                break;
            EXPECT_LT(medianOf(areas), 0.002) << name;
        }
    }
}

TEST_P(Smoothing, CircleKeepsItsRadiusHoweverHard) {
    const Point centre(300, -20);
    const Stroke circle = sampled([&](double u) { return centre + circleAt(u) / 10.0; }, 200, true);
    for (const auto curve :
         {Rolloff::Curve::Ideal, Rolloff::Curve::Gaussian, Rolloff::Curve::Butterworth})
        for (const double cutoff : {1.0, 0.01})
            for (const Point point : smooth(circle, lowPass({cutoff}, {curve})).points)
                ASSERT_NEAR(std::abs(point - centre), 10, 1e-3);
}

TEST_P(Smoothing, StraightLineIsUnchanged) {
    for (const Ends ends : {Ends::Pinned, Ends::Free})
        for (const int count : {2, 3, 101}) {
            const Stroke line = sampled([](double u) { return Point(100 * u, 0); }, count, false);
            Recipe recipe = lowPass({8});
            recipe.strokes.ends = ends;
            const Stroke result = smooth(line, recipe);
            ASSERT_EQ(result.points.size(), line.points.size());
            for (int i = 0; i < count; ++i)
                ASSERT_LT(std::abs(result.points[i] - line.points[i]), 1e-6);
        }
}

TEST_P(Smoothing, ArcNeitherCurlsNorFlattensAtItsEnds) {
    const Stroke arc = sampled([](double u) { return circleAt(0.6 * u); }, 300, false);
    for (const Ends ends : {Ends::Pinned, Ends::Free}) {
        Recipe recipe = lowPass({3});
        recipe.strokes.ends = ends;
        const std::vector<Point> points = smooth(arc, recipe).points;
        for (const std::size_t middle : {std::size_t{5}, points.size() - 6}) {
            const Point before = points[middle] - points[middle - 5];
            const Point after = points[middle + 5] - points[middle];
            EXPECT_NEAR(std::arg(after / before) / std::abs(after), 0.01, 0.0005);
        }
        EXPECT_LT(largestGap({points}, arc), 0.1);
    }
}

TEST_P(Smoothing, PinnedEndsStayExactly) {
    const Stroke wave = jittered(sampled(waveAt, 250, false), 2, 7);
    const Stroke result = smooth(wave, lowPass({5}));
    EXPECT_EQ(result.points.front(), wave.points.front());
    EXPECT_EQ(result.points.back(), wave.points.back());
    for (std::size_t i = 2; i < result.points.size(); ++i) {
        const Point* at = &result.points[i];
        ASSERT_LT(std::abs(std::arg((at[0] - at[-1]) / (at[-1] - at[-2]))), 0.25) << i;
    }
}

TEST_P(Smoothing, LoopsKeepAreaAndCentroid) {
    const std::vector<Stroke> loops = {
        square(), polygon(starCorners()), jittered(sampled(flowerAt, 333, true), 1.5, 3),
        polygon({{0, 0}, {0, 90}, {20, 90}, {20, 20}, {60, 20}, {60, 0}})};
    for (const double cutoff : {0.5, 2.0, 7.0}) {
        const std::vector<Stroke> results = smoothAll(loops, lowPass({cutoff}));
        for (std::size_t i = 0; i < loops.size(); ++i) {
            const Enclosure before = enclosureOf(loops[i].points);
            const Enclosure after = enclosureOf(results[i].points);
            EXPECT_NEAR(after.area / before.area, 1, 1e-9) << i;
            EXPECT_LT(std::abs(after.centroid - before.centroid), 1e-9) << i;
            EXPECT_GT(largestGap(results[i], loops[i]), 1) << i;
        }
    }
}

TEST_P(Smoothing, FigureOfEightIsNotBlownUp) {
    const auto eightAt = [](double u) {
        return Point(100 * std::cos(fullTurn * u), 40 * std::sin(2 * fullTurn * u));
    };
    const Stroke result = smooth(jittered(sampled(eightAt, 300, true), 1, 1), automaticLowPass());
    EXPECT_LT(largestGap(result, sampled(eightAt, 300, true)), 1);
}

TEST_P(Smoothing, OutlineIsTheSameHoweverItIsSampled) {
    Stroke uneven = square(10);
    uneven.points.erase(uneven.points.begin() + 1, uneven.points.begin() + 10);
    const auto results = smoothAll({square(), square(50), uneven}, lowPass({4}));
    EXPECT_GT(results[0].points.size(), 30U);
    EXPECT_LT(largestGap(results[0], results[1]), 0.04);
    EXPECT_LT(largestGap(results[0], results[2]), 0.04);
}

TEST_P(Smoothing, CleanOutlinesHaveNoNoiseToRemove) {
    const std::vector<Stroke> outlines = {square(), square(50), polygon(starCorners())};
    EXPECT_EQ(smoothAll(outlines, automaticLowPass()), outlines);
}

TEST_P(Smoothing, CutoffAsLengthTreatsShortAndLongAlike) {
    for (const double length : {200.0, 1600.0}) {
        const auto rippleAt = [&](double u) {
            return Point(length * u, 0.2 * std::sin(fullTurn * length * u / 20));
        };
        const Stroke result =
            smooth(sampled(rippleAt, static_cast<int>(length * 2), false), lowPass({20, "px"}));
        const auto middle = std::span(result.points).subspan(result.points.size() / 2 - 20, 40);
        EXPECT_NEAR(Bounds::of(middle).extent().imag(), 0.2, 0.01) << length;
    }
}

TEST_P(Smoothing, KeptCornersLeaveAStarAStar) {
    const Stroke star = polygon(starCorners(), 40);
    Recipe recipe = lowPass({3});
    EXPECT_GT(largestGap(smooth(star, recipe), star), 20);
    recipe.strokes.keepCorners = true;
    EXPECT_LT(largestGap(smooth(star, recipe), star), 0.01);
    EXPECT_LT(largestGap(smooth(polygon(starCorners()), recipe), star), 0.01);
    const Stroke shaky = smooth(jittered(star, 1, 5), recipe);
    EXPECT_LT(rmsFrom(star, shaky), 0.6);
    EXPECT_LT(largestGap(shaky, star), 3);

    const Stroke zigzag{{{0, 0}, {30, 80}, {60, 0}, {90, 80}}};
    EXPECT_LT(largestGap(smooth(zigzag, recipe), zigzag), 0.01);
}

TEST_P(Smoothing, JitterIsNotTakenForCorners) {
    Recipe recipe = automaticLowPass();
    recipe.strokes.keepCorners = true;
    const std::vector strokes = {jittered(sampled(circleAt, 400, true), 1.5, 2)};
    EXPECT_TRUE(StrokeSmoother(strokes, recipe, m_job).spectrum(0, recipe, m_job).corners.empty());
}

TEST_P(Smoothing, OvershotLoopDoesNotDoubleBack) {
    const auto overshootAt = [](double u) { return circleAt(1.03 * u) * (1 + 0.04 * u); };
    Stroke loop = jittered(sampled(overshootAt, 200, false), 0.4, 1);
    loop.closed = looksClosed(loop.points);
    ASSERT_TRUE(loop.closed);
    const std::vector<Point> points = withoutRepeats(smooth(loop, automaticLowPass()).points);
    for (std::size_t i = 1; i < points.size(); ++i)
        ASSERT_GT(std::arg(points[i] / points[i - 1]), 0) << i;
}

/// With a 9 Hz tremor, as a mouse at 125 Hz reports it on a screen whose pixels are `pixel` wide.
Stroke drawnByHand(const Curve& curve, double pixel) {
    Stroke stroke = sampled(curve, 300, false);
    for (std::size_t i = 0; i < stroke.points.size(); ++i) {
        const double seconds = static_cast<double>(i) / 125;
        const Point shake(std::sin(fullTurn * 9 * seconds), std::sin(fullTurn * 10.3 * seconds));
        const Point place = (stroke.points[i] + 1.5 * shake) / pixel;
        stroke.points[i] = Point(std::round(place.real()), std::round(place.imag())) * pixel;
        stroke.time.push_back(1000 * seconds);
    }
    return stroke;
}

TEST_P(Smoothing, AutomaticCutoffRemovesTremorButNotLetters) {
    for (const Curve& curve : {Curve(spiralAt), Curve([](double u) { return Point(400 * u, 0); })})
        for (const double pixel : {1.0, 0.37}) {
            const Stroke truth = sampled(curve, 600, false);
            const Stroke drawn = drawnByHand(curve, pixel);
            // The ends are pinned to where the shaking hand put them.
            const std::vector<Point> result = smooth(drawn, automaticLowPass()).points;
            const Stroke middle{{result.begin() + 50, result.end() - 50}};
            EXPECT_LT(rmsFrom(truth, middle), 0.25 * rmsFrom(truth, drawn));
        }
    const auto loopsAt = [](double u) { return 400 * u + std::polar(18.0, 12 * fullTurn * u); };
    EXPECT_LT(largestGap(sampled(loopsAt, 900, false),
                         smooth(drawnByHand(loopsAt, 1), automaticLowPass())),
              3);
}

TEST_P(Smoothing, PenWithDroppedSamplesGoesByArcLength) {
    const Stroke whole = drawnByHand(waveAt, 1);
    Stroke patchy;
    for (std::size_t i = 0; i < whole.points.size(); i += i % 5 == 4 && i % 3 == 0 ? 16 : 1) {
        patchy.points.push_back(whole.points[i]);
        patchy.time.push_back(whole.time[i]);
    }
    const std::vector strokes = {whole, patchy};
    const StrokeSmoother smoother(strokes, {}, m_job);
    EXPECT_EQ(smoother.spectrum(0, {}, m_job).order, StrokeSettings::Order::Samples);
    EXPECT_EQ(smoother.spectrum(1, {}, m_job).order, StrokeSettings::Order::ArcLength);
}

TEST_P(Smoothing, PixelStairsAreNoiseAtAnyZoom) {
    for (const double pixel : {1.0, 0.013, 7.3}) {
        Stroke stairs;
        for (int x = 0; x <= 300; ++x)
            stairs.points.push_back(Point(x, std::round(x / 12.0)) * pixel);
        const Stroke line{{stairs.points.front(), stairs.points.back()}};
        EXPECT_LT(largestGap(smooth(stairs, automaticLowPass()), line), 0.15 * pixel) << pixel;
    }
}

TEST_P(Smoothing, PressureAndTimeAreCarriedThrough) {
    Stroke stroke = jittered(sampled(spiralAt, 40, false), 0.5, 1);
    stroke.drawing = 3;
    for (int i = 0; i < 40; ++i) {
        stroke.time.push_back(1000 + 10 * i);
        stroke.pressure.push_back(i / 39.0);
    }
    for (const auto order : {StrokeSettings::Order::Automatic, StrokeSettings::Order::Time}) {
        Recipe recipe = lowPass({8});
        recipe.strokes.order = order;
        const Stroke result = smooth(stroke, recipe);
        ASSERT_GT(result.points.size(), 40U);
        ASSERT_EQ(result.time.size(), result.points.size());
        ASSERT_EQ(result.pressure.size(), result.points.size());
        EXPECT_EQ(result.drawing, 3);
        for (std::size_t i = 0; i < result.points.size(); ++i) {
            const double u = (result.time[i] - 1000) / 390;
            ASSERT_NEAR(result.pressure[i], u, 1e-12);
            ASSERT_LT(std::abs(result.points[i] - spiralAt(u)), 3);
        }
    }
}

TEST_P(Smoothing, DegenerateStrokesAreSafe) {
    const Point tap(5, 7);
    std::vector<Stroke> strokes = {{{tap}}, {{tap, tap, tap}}, {{tap, {9, 9}}}, {}};
    const std::size_t untouched = strokes.size();
    std::mt19937 random(1);
    for (int i = 0; i < 300; ++i) {
        Stroke& stroke = strokes.emplace_back(Stroke{.closed = i % 2 == 0});
        for (int n = 0; n < 2 + i % 41; ++n) {
            stroke.points.push_back({double(random() % 4), double(random() % (1 + i % 4))});
            if (i % 3 == 0)
                stroke.time.push_back(double(random() % 3));
        }
    }
    for (Recipe recipe : {automaticLowPass(), lowPass({0.3}), lowPass({3, "px"})}) {
        recipe.strokes.keepCorners = recipe != lowPass({0.3});
        if (recipe.steps == lowPass({3, "px"}).steps)
            recipe.strokes.order = StrokeSettings::Order::Time;
        const std::vector<Stroke> results = smoothAll(strokes, recipe);
        ASSERT_EQ(results.size(), strokes.size());
        for (std::size_t i = 0; i < untouched; ++i)
            EXPECT_EQ(results[i], strokes[i]);
        for (std::size_t i = untouched; i < strokes.size(); ++i)
            for (const Point point : results[i].points)
                ASSERT_LT(std::abs(point - Point(1.5, 1.5)), 10) << i;
    }
}

TEST_P(Smoothing, HighPassKeepsOnlyTheRipple) {
    const auto rippleAt = [](double u) { return Point(0, std::sin(40 * fullTurn * u)); };
    Stroke stroke = sampled([&](double u) { return waveAt(u) + rippleAt(u); }, 1000, false);
    stroke.time.resize(1000);
    std::iota(stroke.time.begin(), stroke.time.end(), 0);
    Recipe recipe{.steps = {{Band{.type = Band::Type::HighPass, .low = {12}}}}};
    recipe.strokes.ends = Ends::Free;
    const Stroke result = smooth(stroke, recipe);
    Point mean;
    for (const Point point : stroke.points)
        mean += point / 1000.0;
    for (std::size_t i = 200; i < 800; ++i)
        ASSERT_LT(std::abs(result.points[i] - mean - rippleAt(result.time[i] / 999)), 0.1) << i;
}

TEST_P(Smoothing, MovingAverageOfEqualSmoothnessShrinks) {
    const std::vector strokes = {jittered(sampled(circleAt, 400, true), 0.01, 1),
                                 jittered(sampled(waveAt, 400, false), 1, 1)};
    const Recipe recipe = lowPass({2}, {Rolloff::Curve::Ideal});
    const StrokeSmoother smoother(strokes, recipe, m_job);
    const std::vector<Stroke> results = smoother.apply(recipe, m_job);

    // Five harmonics pass, as much noise as a window of a fifth does; its gain is a sinc.
    const MovingAverage average = smoother.movingAverage(0, recipe);
    EXPECT_DOUBLE_EQ(average.window, 0.2);
    const double gain = std::sin(fullTurn / 10) / (fullTurn / 10);
    const Distortion shrunk = measureDistortion(strokes[0], average.stroke);
    EXPECT_NEAR(shrunk.area.value_or(0), gain * gain - 1, 1e-3);
    EXPECT_NEAR(shrunk.length, gain - 1, 1e-3);
    EXPECT_NEAR(shrunk.deviation, 100 * (1 - gain), 0.05);
    EXPECT_NEAR(measureDistortion(strokes[0], results[0]).area.value_or(1), 0, 1e-9);

    EXPECT_GT(measureDistortion(strokes[1], smoother.movingAverage(1, recipe).stroke).ends, 15);
    EXPECT_EQ(measureDistortion(strokes[1], results[1]).ends, 0);
}

TEST_P(Smoothing, ShownSpectrumIsTheMaskedOne) {
    const std::vector strokes = {jittered(sampled(flowerAt, 400, true), 1.5, 1)};
    const Recipe recipe = automaticLowPass();
    const StrokeSpectrum shown = StrokeSmoother(strokes, recipe, m_job).spectrum(0, recipe, m_job);
    EXPECT_EQ(shown.order, StrokeSettings::Order::Samples);
    EXPECT_NEAR(shown.magnitude(1), 100, 0.4);
    EXPECT_NEAR(shown.magnitude(6), 15, 0.4);
    EXPECT_NEAR(shown.magnitude(-4), 15, 0.4);
    EXPECT_NEAR(shown.noiseFloor, 1.5 * std::sqrt(2 / 400.0), 0.02);
    EXPECT_EQ(shown.gains[6], 1);
    EXPECT_LT(shown.gains[12], 0.01);
    EXPECT_LT(shown.result(12), 0.01 * shown.magnitude(12));

    // Past its cut-off, an arc's spectrum is all in its ends, which go round the mask.
    const std::vector arcs = {sampled([](double u) { return circleAt(u / 2); }, 400, false)};
    const StrokeSpectrum arc =
        StrokeSmoother(arcs, lowPass({3}), m_job).spectrum(0, lowPass({3}), m_job);
    EXPECT_NEAR(arc.result(12) / arc.magnitude(12), 1, 0.01);
}

} // namespace
} // namespace phasor::test
