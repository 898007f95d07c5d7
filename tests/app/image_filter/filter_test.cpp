#include "tests/app/image_filter/engine_test.h"

#include "tests/support/recipes.h"

#include <complex>

namespace phasor::test {
namespace {

using ImageFiltering = OnEngines;
ON_GENERAL_ENGINES(ImageFiltering);

/// Lets everything through, yet goes through the transforms.
const Recipe openMask = recipeOf(lowPass(1, Rolloff::Curve::Ideal), Border::Periodic);

/// The amplitude of the cosine of one frequency.
double amplitudeAt(const Image& image, double fx, double fy, int page = 0) {
    std::complex<double> sum;
    for (int y = 0; y < image.height; ++y)
        for (int x = 0; x < image.width; ++x)
            sum += image.value(x, y, 0, page) *
                   std::polar(1.0, -2 * std::numbers::pi * (fx * x + fy * y));
    return 2 * std::abs(sum) / static_cast<double>(image.pixelsPerPage());
}

Image flatLike(const Image& image, double level) {
    return imageOf(image, [level](int, int, int, int) { return level; });
}

TEST_P(ImageFiltering, SixteenBitsSurviveTenRoundTrips) {
    const Image source = greyImage(
        256, 256, [](int x, int y) { return (y * 256 + x) * 40503U % 65536; }, SampleType::UInt16);
    for (const Recipe& recipe : {Recipe(), openMask}) {
        Image image = source;
        for (int round = 0; round < 10; ++round)
            image = filtered(image, recipe);
        EXPECT_EQ(largestDifference(image, source), 0);
    }
}

TEST_P(ImageFiltering, OddAndThinColourImagesComeBackTheSame) {
    for (const auto& [width, height] : {std::pair{301, 199}, std::pair{1, 97}}) {
        const Image source = noiseImage({.width = width, .height = height, .channels = 3});
        for (const Recipe& recipe : {Recipe(), openMask}) {
            const Image result = filtered(source, recipe);
            ASSERT_EQ(result.bytes().size(), source.bytes().size());
            EXPECT_EQ(largestDifference(result, source), 0) << width;
        }
    }
}

TEST_P(ImageFiltering, OneNotchRemovesBothPeaksOfAnOddImage) {
    const Image source = greyImage(11, 11, [](int x, int) { return 1 + cosine(2.0 * x / 11); });
    EXPECT_LT(
        largestDifference(filtered(source, recipeOf(ImageNotch{{2.0 / 11}, {0}}, Border::Periodic)),
                          flatLike(source, 1)),
        1e-5);
    EXPECT_LT(largestDifference(filtered(source, recipeOf(ImageNotch{{2.0 / 11}, {0}})),
                                flatLike(source, 1)),
              0.02);
}

TEST_P(ImageFiltering, ARampKeepsItsEdges) {
    const Image ramp = greyImage(256, 256, [](int x, int) { return x; });
    const Image result = filtered(ramp, recipeOf(lowPass(0.06)));
    EXPECT_NEAR(result.value(0, 100), 0, 3);
    EXPECT_NEAR(result.value(255, 100), 255, 3);
    EXPECT_NEAR(filtered(ramp, recipeOf(lowPass(0.06), Border::Periodic)).value(0, 100), 111, 1);
}

TEST_P(ImageFiltering, ANotchLeavesNoRim) {
    const Image source = greyImage(
        256, 256, [](int x, int y) { return 128 + 20 * cosine(0.1317 * x + 0.0723 * y); });
    const ImageNotch notch{{0.1317}, {0.0723}};
    EXPECT_LT(largestDifference(filtered(source, recipeOf(notch)), flatLike(source, 128)), 0.5);
    EXPECT_GT(largestDifference(filtered(source, recipeOf(notch, Border::Periodic)),
                                flatLike(source, 128)),
              5);
}

TEST_P(ImageFiltering, ALowPassLeavesNoRimOfNoise) {
    const Image result =
        filtered(noiseImage({.width = 256, .height = 256, .type = SampleType::Float32}),
                 recipeOf(lowPass(0.06)));
    const auto spread = [&](int x) {
        double sum = 0;
        for (int y = 0; y < 256; ++y)
            sum +=
                std::pow(result.value(x, y) - 127.5, 2) + std::pow(result.value(y, x) - 127.5, 2);
        return std::sqrt(sum / 512);
    };
    // An edge pixel has half the neighbours, so √2 times the noise is the least possible.
    EXPECT_LT(spread(0) + spread(255), 2 * (spread(100) + spread(150)));
}

TEST_P(ImageFiltering, AProtectedHalfIsUnchanged) {
    const Image source = greyImage(
        256, 256, [](int x, int) { return 128 + (x < 128 ? 20 * cosine(x / 8.0) : 0); },
        SampleType::UInt8);
    Recipe recipe = recipeOf(ImageNotch{{0.125}, {0}});
    EXPECT_NE(filtered(source, recipe).value(128, 50), 128) << "a plain notch prints a ghost";
    Protection protect;
    protect.softness = 0;
    protect.add({192, -100, 192, 400, 64});
    recipe.scope.protections = {protect};
    const Image result = filtered(source, recipe);
    for (int x = 128; x < 256; ++x)
        ASSERT_EQ(result.value(x, x), 128);
    EXPECT_NEAR(result.value(32, 50), 128, 1);
}

TEST_P(ImageFiltering, ANaNIsCountedAndDoesNotSpread) {
    const Image source =
        greyImage(256, 256, [](int x, int y) { return x == 7 && y == 9 ? NAN : 5.0; });
    Image result = filtered(source, recipeOf(lowPass(0.06)));
    EXPECT_THAT(job.warnings.join(' ').toStdString(),
                testing::StartsWith("1 sample is not a finite number"));
    EXPECT_TRUE(std::isnan(std::exchange(result.samples<float>()[9 * 256 + 7], 5)));
    EXPECT_LT(largestDifference(result, flatLike(source, 5)), 1e-4);
}

TEST_P(ImageFiltering, AlphaIsIntact) {
    const Image source = noiseImage({.width = 256, .height = 256, .channels = 4});
    const Image result = filtered(source, recipeOf(lowPass(0.06)));
    EXPECT_GT(largestDifference(result, source), 100);
    for (int i = 0; i < 256; ++i)
        ASSERT_EQ(result.value(i, 255 - i, 3), source.value(i, 255 - i, 3));
}

TEST_P(ImageFiltering, EachShapeHasItsStatedGain) {
    // Upright stripes, a diagonal that rises to the right on the screen, and twice the first.
    const double waves[3][2] = {{0.125, 0}, {0.125, -0.125}, {0.25, 0}};
    const Image source = greyImage(64, 48, [&](int x, int y) {
        return 50 +
               10 * (cosine(waves[0][0] * x) + cosine(0.125 * (x - y)) + cosine(waves[2][0] * x));
    });
    Brush brush;
    brush.add({-0.1, 0, -0.3, 0, 0.02});
    brush.add({0.25, 0, 0.25, 0, 0.02, true});
    const std::pair<Step, std::array<double, 3>> cases[] = {
        {{ImageNotch{{0.125}, {0.02}, {0.02}}}, {5, 10, 10}},
        {{ImageNotch{{0.875}, {0}, {0.02}}}, {0, 10, 10}},
        {{.action = ImageNotch{{0.125}, {0}, {0.02}}, .strength = 0.3}, {7, 10, 10}},
        {{.action = ImageNotch{{0.125}, {0}, {0.02}}, .inverted = true}, {10, 0, 0}},
        {{.action = ImageNotch{{0.125}, {0}, {0.02}}, .enabled = false}, {10, 10, 10}},
        {{Wedge{45}}, {10, 0, 10}},
        {{Wedge{135}}, {10, 10, 10}},
        {{Wedge{50}}, {10, 5, 10}},
        {{Line{.from = {0.18}, .softness = 0}}, {10, 10, 0}},
        {{Lattice{{0.125}, {0}, {0}, {0}, {0.02}}}, {0, 10, 0}},
        {{Lattice{{0.125}, {0}, {0}, {0.125}, {0.02}, 1}}, {0, 0, 10}},
        {{brush}, {0, 10, 10}}};
    for (const auto& [filter, amplitudes] : cases) {
        const Image result = filtered(source, {.steps = {filter}, .border = Border::Periodic});
        for (int wave = 0; wave < 3; ++wave)
            EXPECT_NEAR(amplitudeAt(result, waves[wave][0], waves[wave][1]), amplitudes[wave], 0.01)
                << filter.title().toStdString() << ", wave " << wave;
        EXPECT_NEAR(amplitudeAt(result, 0, 0), 100, 0.01) << "the mean is kept";
    }
}

TEST_P(ImageFiltering, ANotchLowersItsPeakToTheSurroundings) {
    // One bright pixel has the same magnitude at every frequency.
    const Image source = greyImage(64, 48, [](int x, int y) {
        return (x + y == 0 ? 64 * 48 : 0) + 40 * cosine(0.25 * x + 0.125 * y);
    });
    const Image result =
        filtered(source, recipeOf(ImageNotch{.fx = {0.25}, .fy = {0.125}, .toSurround = true},
                                  Border::Periodic));
    EXPECT_NEAR(amplitudeAt(result, 0.25, 0.125), 2, 0.01);
    EXPECT_NEAR(amplitudeAt(result, 0.25 + 1.0 / 64, 0.125), 2, 0.01);
}

TEST_P(ImageFiltering, ALowPassIsASphereInCalibratedSpace) {
    const ImageInfo info{.width = 16,
                         .height = 16,
                         .pages = 8,
                         .type = SampleType::Float32,
                         .pixelSize = PixelSize{1, 1, 4, "nm"}};
    const Image source =
        imageOf(info, [](int, int, int, int page) { return 10 * cosine(page / 4.0); });
    Recipe recipe = recipeOf(lowPass(1.0 / 16), Border::Periodic);
    EXPECT_NEAR(filtered(source, recipe).value(3, 3), 10, 1e-3);
    recipe.image.volume = true;
    EXPECT_NEAR(filtered(source, recipe).value(3, 3), 5, 1e-3);
}

TEST(ImageLimits, AnImageWiderThanAnyTextureIsFiltered) {
    const Image source = greyImage(257, 4, [](int x, int) { return 9 + cosine(30.0 * x / 257); });
    const Recipe recipe = recipeOf(ImageNotch{{30.0 / 257}, {0}}, Border::Periodic);
    for (const gpu::Engine engine :
         {gpu::Engine::Auto, gpu::Engine::Compute, gpu::Engine::Fragment}) {
        gpu::Device device(
            {.engine = engine, .limits = {.textureSize = 256}, .allowSoftware = true});
        Job job(device);
        EXPECT_LT(
            largestDifference(test::resultOf<Image>(recipe, source, job), flatLike(source, 9)),
            1e-4);
    }
}

TEST(ImageLimits, TheRadix2EngineFiltersAnySizeWithAMargin) {
    gpu::Device device(gpu::Engine::Radix2);
    Job job(device);
    const Image source =
        greyImage(50, 37, [](int x, int y) { return 100 + 20 * cosine(0.21 * x + 0.13 * y); });
    EXPECT_LT(
        largestDifference(test::resultOf<Image>(recipeOf(ImageNotch{{0.21}, {0.13}}), source, job),
                          flatLike(source, 100)),
        0.5);
    EXPECT_EQ(device.lastEngine(), gpu::Engine::Radix2);
}

TEST(ImageCutoff, AnAutomaticLowPassIsAsGoodAsTheBestFixedOne) {
    gpu::Device device(gpu::Engine::Cpu);
    Job job(device);
    const Image clean = greyImage(256, 256, [](int x, int y) {
        return 60 * std::tanh((std::hypot(x - 120, y - 140) - 70) / 2) + 20 * cosine(x / 40.0);
    });
    const Image noise = noiseImage(clean, 80);
    const Image noisy = greyImage(
        256, 256, [&](int x, int y) { return clean.value(x, y) + noise.value(x, y) - 40; });
    const auto errorOf = [&](const Band& band) {
        const Image result = test::resultOf<Image>(recipeOf(band), noisy, job);
        double sum = 0;
        for (int i = 0; i < 256 * 256; ++i)
            sum += std::pow(result.samples<float>()[i] - clean.samples<float>()[i], 2);
        return sum;
    };
    double best = INFINITY;
    for (int step = 0; step < 10; ++step)
        best = std::min(best,
                        errorOf(lowPass(0.03 * std::pow(1.25, step), Rolloff::Curve::Butterworth)));
    EXPECT_LT(errorOf({.automatic = true}), 1.15 * best);
}

} // namespace
} // namespace phasor::test
