#include "app/measure/image/combine.h"
#include "app/measure/image/image_peaks.h"
#include "app/measure/image/profiles.h"
#include "app/measure/image/rasters.h"
#include "app/measure/image/spectrum_figure.h"
#include "app/steps/denoise/denoise_image.h"
#include "app/steps/denoise/picture_noise.h"
#include "app/steps/pattern/find_patterns.h"
#include "app/steps/waves/wave_set.h"
#include "gpu/device.h"

#include <gmock/gmock.h>

#include <numbers>
#include <random>

namespace phasor {
namespace {

using Formula = std::function<double(int x, int y)>;

Raster rasterOf(int width, int height, const Formula& formula, double sigma = 0,
                unsigned seed = 1) {
    std::minstd_rand random(seed);
    std::normal_distribution noise;
    Raster picture(width, height);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            picture.row(y)[x] =
                static_cast<float>(formula(x, y) + (sigma > 0 ? sigma * noise(random) : 0));
    return picture;
}

Image imageOf(const Raster& picture, SampleType type = SampleType::Float32) {
    Image image({.width = picture.width, .height = picture.height, .type = type});
    image.writePlane(0, 0, picture.values);
    return image;
}

double blocks(int x, int y) {
    return 50 + (x / 23 + y / 17) % 3 * 60;
}

double wave(double fx, double fy, int x, int y) {
    return std::cos(2 * std::numbers::pi * (fx * x + fy * y) + 1);
}

/// NaN if any difference is.
double rmsBetween(const Raster& a, const Raster& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.values.size(); ++i)
        sum += std::pow(a.values[i] - b.values.at(i), 2);
    return std::sqrt(sum / static_cast<double>(a.values.size()));
}

Raster denoised(Raster picture, gpu::Device& device, double strength = 1) {
    Job job(device);
    denoise(std::array{picture.plane()}, {strength}, job);
    return picture;
}

class ImageAnalysisTest : public testing::Test {
protected:
    gpu::Device cpu{gpu::Engine::Cpu};
    Job job{cpu};
};

class DenoiseOnEngine : public ImageAnalysisTest,
                        public testing::WithParamInterface<gpu::Engine> {};

TEST_P(DenoiseOnEngine, AgreesWithTheCpuInOneTileAndInMany) {
    const Raster noisy = rasterOf(151, 97, blocks, 20);
    const Raster expected = denoised(noisy, cpu);
    ASSERT_LT(rmsBetween(expected, rasterOf(151, 97, blocks)), 7);
    for (const gpu::Limits limits : {gpu::Limits(), gpu::Limits{.memoryBytes = 1 << 20}}) {
        gpu::Device device({.engine = GetParam(), .limits = limits});
        EXPECT_LT(rmsBetween(denoised(noisy, device), expected), 1e-3);
        EXPECT_EQ(device.lastEngine(), GetParam());
    }
}

INSTANTIATE_TEST_SUITE_P(Engines, DenoiseOnEngine,
                         testing::Values(gpu::Engine::Compute, gpu::Engine::Fragment,
                                         gpu::Engine::Radix2),
                         [](const auto& run) { return std::string(gpu::engineName(run.param)); });

TEST_F(ImageAnalysisTest, NoiseIsMeasuredBesideEdges) {
    for (const double sigma : {0.5, 5.0, 25.0}) {
        Raster noisy = rasterOf(300, 200, blocks, sigma);
        const auto noise = denoising::measureNoise(std::array{noisy.plane()});
        for (const double frequency : {0.05, 0.2, 0.5})
            EXPECT_NEAR(noise.lumaLevelAt(frequency), sigma, 0.06 * sigma) << frequency;
    }
}

TEST_F(ImageAnalysisTest, AnAreaIsDenoisedAsInTheWholePicture) {
    // So large that it takes two bands, which meet at row 230.
    Raster noisy = rasterOf(20'001, 461, blocks, 20);
    const Raster whole = denoised(noisy, cpu);
    for (const QRect area :
         {QRect(0, 0, 40, 131), QRect(1001, 215, 301, 32), QRect(20'000, 460, 1, 1)})
        EXPECT_LT(rmsBetween(denoiseArea(std::array{noisy.plane()}, {}, area, job).front(),
                             croppedRaster(whole, area)),
                  1e-4);
}

TEST_F(ImageAnalysisTest, DenoiseIgnoresUnitsAndFollowsItsStrength) {
    const Raster noisy = rasterOf(64, 48, blocks, 10);
    Raster tiny =
        denoised(rasterOf(64, 48, [&](int x, int y) { return 1e-12 * noisy.row(y)[x]; }), cpu);
    for (float& value : tiny.values)
        value *= 1e12F;
    EXPECT_LT(rmsBetween(tiny, denoised(noisy, cpu)), 0.01);
    EXPECT_EQ(denoised(noisy, cpu, 0).values, noisy.values);
    EXPECT_LT(rmsBetween(denoised(noisy, cpu, 0.4), noisy),
              0.7 * rmsBetween(denoised(noisy, cpu), noisy));
}

TEST_F(ImageAnalysisTest, TinyAndEvenPicturesAreLeftAlone) {
    for (const Raster& picture :
         {rasterOf(1, 1, blocks), rasterOf(1, 97, blocks, 5), rasterOf(7, 3, blocks, 5),
          rasterOf(200, 200, [](int, int) { return 3; })}) {
        EXPECT_EQ(denoised(picture, cpu).values, picture.values);
        EXPECT_THAT(findPatterns(imageOf(picture), job), testing::IsEmpty());
    }
}

TEST_F(ImageAnalysisTest, AWaveIsSubtractedByItsStrength) {
    const auto withWave = [](double amplitude) {
        return rasterOf(120, 90, [=](int x, int y) {
            return 0.3 * x + amplitude * (0.5 + y / 90.0) * wave(0.213, -0.117, x, y);
        });
    };
    for (const double strength : {1.0, 0.25}) {
        Raster picture = withWave(20);
        WaveSet(std::array{PixelWave{0.213, -0.117, 2, strength}}, picture.plane(), job).finish();
        EXPECT_LT(rmsBetween(picture, withWave(20 * (1 - strength))), 0.02);
    }
}

TEST_F(ImageAnalysisTest, NoGhostOfAWaveIsLeftInABlownHighlight) {
    const auto clean = [](int x, int y) { return std::hypot(x - 60, y - 60) < 30 ? 255 : 120; };
    Raster picture = rasterOf(128, 128, [&](int x, int y) {
        return std::min(clean(x, y) + 20 * wave(0.213, 0.117, x, y), 255.0);
    });
    WaveSet(std::array{PixelWave{0.213, 0.117}}, picture.plane(), job).finish();
    const QRect highlight(45, 45, 30, 30);
    // Subtracting the wave and no more leaves 10.
    EXPECT_LT(rmsBetween(croppedRaster(picture, highlight),
                         croppedRaster(rasterOf(128, 128, clean), highlight)),
              1.5);
}

TEST_F(ImageAnalysisTest, APeaksMapShowsWhereItLives) {
    const Raster map = peakMap(imageOf(rasterOf(300, 200,
                                                [](int x, int y) {
                                                    return 128 + (x < 150 && y >= 100 ? 20 : 0) *
                                                                     wave(0.125, 0.2, x, y);
                                                })),
                               0, 0.125, 0.2, job);
    EXPECT_NEAR(map.row(map.height * 3 / 4)[map.width / 4], 20, 0.3);
    EXPECT_NEAR(map.row(map.height / 4)[map.width / 4], 0, 0.01);
    EXPECT_NEAR(map.row(map.height * 3 / 4)[map.width * 3 / 4], 0, 0.01);
}

TEST_F(ImageAnalysisTest, ProfilesPeakAtAWavesFrequencyAndAngle) {
    const ImageSpectrum spectrum =
        measureSpectrum(rasterOf(300, 200, [](int x, int y) { return 20 * wave(0.1, -0.1, x, y); }),
                        Window(), Detrend::Mean, job);
    for (const auto& [profile, position] :
         {std::pair(radialProfile(spectrum), 0.14), std::pair(angularProfile(spectrum), 45.0)}) {
        const auto top = std::ranges::max_element(profile.maximum);
        EXPECT_NEAR(profile.position[top - profile.maximum.begin()], position, 1e-9);
        EXPECT_NEAR(*top, 10, 1e-3);
    }
    const QImage picture = spectrumPicture(spectrum, SpectrumPart::Magnitude);
    EXPECT_GT(qGray(picture.pixel(180, 80)), 230);
    EXPECT_LT(qGray(picture.pixel(180, 120)), 30);
}

TEST_F(ImageAnalysisTest, ConvolutionIsTheDirectSum) {
    const Raster a = rasterOf(9, 7, blocks, 20);
    const Raster b = rasterOf(3, 2, [](int x, int y) { return 1 + x + 3 * y; });
    const Raster expected = rasterOf(7, 6, [&](int x, int y) {
        double sum = 0;
        for (int v = 0; v < 2; ++v)
            for (int u = 0; u < 3; ++u)
                sum += a.row(y + 1 - v)[x + 2 - u] * b.row(v)[u] / 21;
        return sum;
    });
    const Image result = combineImages(imageOf(a), imageOf(b, SampleType::UInt8),
                                       {.mode = gpu::ConvolutionMode::Valid}, job);
    EXPECT_LT(rmsBetween(expected, lumaRaster(result, 0, job)), 1e-4);
}

TEST_F(ImageAnalysisTest, CorrelationReadsOneWhereAPartMatches) {
    const Image whole = imageOf(rasterOf(
                                    60, 50, [](int, int) { return 128; }, 20),
                                SampleType::UInt8);
    const Image result =
        combineImages(whole, whole.part({31, 12, 16, 16}, 0),
                      {.correlate = true, .mode = gpu::ConvolutionMode::Valid}, job);
    EXPECT_NEAR(result.value(31, 12), 1, 1e-4);
    EXPECT_NEAR(std::ranges::max(result.samples<float>()), 1, 1e-4);
}

} // namespace
} // namespace phasor
