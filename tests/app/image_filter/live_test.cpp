#include "app/pipeline/image/live_image.h"
#include "app/pipeline/image/spectrum_probe.h"
#include "app/report/colour_map.h"
#include "tests/app/image_filter/engine_test.h"
#include "tests/support/recipes.h"

#include <QColorSpace>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

namespace phasor::test {
namespace {

/// A shared texture is read in the device's context, which is current on this thread.
std::vector<std::uint32_t> pixelsOf(const live::PicturePointer& picture) {
    if (picture->texture() == 0)
        return picture->pixels();
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(picture->width()) *
                                      picture->height());
    QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
    GLuint framebuffer = 0;
    gl.glGenFramebuffers(1, &framebuffer);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                              picture->texture(), 0);
    gl.glReadPixels(0, 0, picture->width(), picture->height(), GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels.data());
    gl.glDeleteFramebuffers(1, &framebuffer);
    return pixels;
}

int largestGap(const std::vector<std::uint32_t>& first, const std::vector<std::uint32_t>& second) {
    int largest = 0;
    for (std::size_t i = 0; i < first.size(); ++i)
        for (const int shift : {0, 8, 16, 24})
            largest = std::max(largest, std::abs(static_cast<int>(first[i] >> shift & 255) -
                                                 static_cast<int>(second.at(i) >> shift & 255)));
    return largest;
}

/// Part of an 8-bit image as a picture holds it.
std::vector<std::uint32_t> pixelsOf(const Image& image, const Area& area, int page = 0) {
    std::vector<std::uint32_t> pixels;
    for (int y = area.top; y < area.top + area.height; ++y)
        for (int x = area.left; x < area.left + area.width; ++x) {
            const auto byte = [&](int channel) {
                return static_cast<std::uint32_t>(
                    image.value(x, y, std::min(channel, image.channels - 1), page));
            };
            pixels.push_back(byte(0) | byte(1) << 8 | byte(2) << 16 |
                             (image.hasAlpha() ? byte(3) : 255) << 24);
        }
    return pixels;
}

LiveRequest requestFor(const Image& image, const Recipe& recipe = {}) {
    return {.recipe = recipe,
            .area = Area::whole(image.width, image.height, 1),
            .view = {.width = 50, .height = 50}};
}

LiveFrame finished(LiveImage& live, const LiveRequest& request, Job& job) {
    LiveFrame frame = live.draw(request, Effort::Quick, job);
    for (int step = 0; step < 4 && !frame.complete; ++step)
        frame = live.draw(request, Effort::Full, job);
    EXPECT_TRUE(frame.complete && frame.result.exact);
    EXPECT_EQ(frame.problem.toStdString(), "");
    return frame;
}

/// Soft shapes, a pattern between bins, and a little noise.
Image scene(const ImageInfo& info) {
    std::minstd_rand random(3);
    std::vector<double> across(info.width), down(info.height);
    for (std::vector<double>* axis : {&across, &down})
        for (std::size_t i = 0; i < axis->size(); ++i)
            (*axis)[i] = std::tanh(8 * cosine(static_cast<double>(i) / 90));
    return imageOf(info, [&](int x, int y, int channel, int page) {
        return 110 + 10 * (channel + page) + 40 * across[x] * down[y] +
               25 * cosine(0.0613 * x + 0.0271 * y) + static_cast<double>(random() % 16);
    });
}

using LiveViews = OnEngines;
ON_GENERAL_ENGINES(LiveViews);

TEST_P(LiveViews, WhatIsShownIsWhatIsExported) {
    const Image image = scene({.width = 64, .height = 48, .channels = 4, .pages = 2});
    LiveImage live(image);
    LiveRequest request = requestFor(image);
    request.page = 1;
    request.area = {5, 3, 50, 40};
    Recipe& recipe = request.recipe;
    Protection protect;
    protect.add({10, 10, 30, 20, 8});
    const std::function<void()> changes[] = {
        [] {},
        [&] {
            recipe.steps.push_back({Wave{{0.0613}, {0.0271}}});
        },
        [&] { recipe.steps.push_back({ImageNotch{.fx = {0.2}, .fy = {0.1}, .toSurround = true}}); },
        [&] { recipe.steps.push_back({Band{.automatic = true}}); },
        [&] { recipe.scope.protections = {protect}; },
        [&] { recipe.image.colour = ImageSettings::Colour::Luminance; },
        [&] { recipe.image.colour = ImageSettings::Colour::Chroma; },
        [&] { recipe.steps.push_back({Denoise()}); },
        [&] {
            recipe.image = {ImageSettings::Colour::Blue, true};
        }};
    for (const auto& change : changes) {
        change();
        const ResultFrame frame = finished(live, request, job).result;
        EXPECT_LE(
            largestGap(pixelsOf(frame.result), pixelsOf(filtered(image, recipe), request.area, 1)),
            1)
            << "change " << &change - changes;
        EXPECT_EQ(pixelsOf(frame.original), pixelsOf(image, request.area, 1));
    }
}

TEST_P(LiveViews, PassesInAnyOrderAreShownAsTheyAreExported) {
    const Image image = scene({.width = 64, .height = 48, .channels = 3, .pages = 2});
    const Protection corner{.rectangle = {0, 0, 30, 25}};
    const std::vector<Step> choices = {
        {lowPass(0.1)},
        {Denoise()},
        {Deconvolve{.size = 0.6}, true, false, 0.7},
        {Crop{7, 4, 50, 40}},
        {Pattern()},
        {.action = ImageNotch{{0.2}, {0.1}}, .scope = {{corner}}},
        {.action = Deconvolve{.size = 0.5}, .scope = {{corner}, {2}}}};
    LiveImage live(image);
    LiveRequest request = requestFor(image);
    request.page = 1;
    std::minstd_rand random(5);
    for (int round = 0; round < 14; ++round) {
        std::vector<Step>& steps = request.recipe.steps;
        if (steps.size() == 3)
            steps.erase(steps.begin() + static_cast<int>(random() % 3));
        steps.insert(steps.begin() + static_cast<int>(random() % (steps.size() + 1)),
                     choices[round % choices.size()]);
        const ResultFrame frame = finished(live, request, job).result;
        const Image exported = filtered(image, request.recipe);
        // A crop at the end is only a veil over the picture.
        const QRect kept = keptBy(steps, image.rectangle()).translated(-frame.resultOrigin);
        const auto whole = pixelsOf(frame.result);
        std::vector<std::uint32_t> shown;
        for (int y = kept.top(); y <= kept.bottom(); ++y)
            for (int x = kept.left(); x <= kept.right(); ++x)
                shown.push_back(whole.at(y * frame.resultArea.width + x));
        EXPECT_LE(largestGap(shown, pixelsOf(exported,
                                             Area::whole(exported.width, exported.height, 1), 1)),
                  1)
            << "round " << round;
        EXPECT_EQ(pixelsOf(frame.original), pixelsOf(image, request.area, 1));
    }
}

TEST_P(LiveViews, TheRemovedPartIsThatOfAllPasses) {
    const Image image = greyImage(64, 48, [](int x, int y) { return 4 * y + 3 * cosine(x / 4.0); });
    LiveRequest request =
        requestFor(image, recipeOf(ImageNotch{{0.25}, {0}, {0.02}}, Border::Periodic));
    request.recipe.steps.push_back(
        {.action = ImageNotch{{0.4}, {0.4}}, .scope = {{{.rectangle = {0, 0, 1, 1}}}}});
    request.removed = true;
    LiveImage live(image);
    const ResultFrame frame = finished(live, request, job).result;
    EXPECT_NEAR(pixelsOf(frame.result)[64 * 20] & 255, 127.5 * (1 + 3 / frame.removedRange), 1);
}

TEST_P(LiveViews, TheRemovedPartIsAmplifiedToFit) {
    const Image image = greyImage(64, 48, [](int x, int y) { return 4 * y + 3 * cosine(x / 4.0); });
    LiveImage live(image);
    LiveRequest request =
        requestFor(image, recipeOf(ImageNotch{{0.25}, {0}, {0.02}}, Border::Periodic));
    request.removed = true;
    const ResultFrame frame = finished(live, request, job).result;
    EXPECT_THAT(frame.removedRange, testing::AnyOf(4, 8));
    const auto pixels = pixelsOf(frame.result);
    for (int x = 0; x < 4; ++x)
        EXPECT_NEAR(pixels[64 * 20 + x] & 255,
                    127.5 * (1 + 3 * cosine(x / 4.0) / frame.removedRange), 1);
}

TEST_P(LiveViews, AShrunkenResultIsTheShrunkenExport) {
    const Image image = scene({.width = 64, .height = 48, .channels = 3});
    LiveRequest request = requestFor(image, recipeOf(lowPass(0.05)));
    LiveImage live(image);
    LiveImage exported(filtered(image, request.recipe));
    for (const int factor : {2, 3, 7}) {
        request.area = Area::whole(64, 48, factor);
        EXPECT_LE(largestGap(pixelsOf(finished(live, request, job).result.result),
                             pixelsOf(finished(exported, request, job).result.original)),
                  1);
    }
}

TEST_P(LiveViews, RangeGammaAndColoursAreThoseAskedFor) {
    const Image image = greyImage(
        32, 32, [](int, int) { return 1250; }, SampleType::UInt16);
    LiveImage live(image);
    LiveRequest request = requestFor(image, recipeOf(lowPass(0.1)));
    const auto shown = [&] {
        const ResultFrame frame = finished(live, request, job).result;
        EXPECT_EQ(largestGap(pixelsOf(frame.original), pixelsOf(frame.result)), 0);
        return pixelsOf(frame.result).front();
    };
    request.tone.range = {1000, 2000};
    EXPECT_EQ(shown(), 0xff404040);
    request.tone.gamma = std::log(0.25) / std::log(0.6);
    EXPECT_EQ(shown(), 0xff999999);
    request.tone.colourMap = "ember";
    EXPECT_EQ(shown() & 255, qRed(colourMap("ember").colours[0x99]));
}

TEST_P(LiveViews, AColourProfileIsAppliedOnScreen) {
    Image image = imageOf({.width = 8, .height = 8, .channels = 3},
                          [](int, int, int channel, int) { return 180 - 50 * channel; });
    const QColorSpace wide(QColorSpace::AdobeRgb);
    image.iccProfile = wide.iccProfile();
    LiveImage live(image);
    const QRgb due = wide.transformationToColorSpace(QColorSpace::SRgb).map(qRgb(180, 130, 80));
    EXPECT_LE(largestGap({qRgb(qBlue(due), qGreen(due), qRed(due))},
                         pixelsOf(finished(live, requestFor(image), job).result.original)),
              2);
}

TEST_P(LiveViews, ChannelsAreComposedEachInItsOwnRange) {
    const Image image = imageOf(
        {.width = 16, .height = 16, .pages = 2, .type = SampleType::UInt16, .axes = {{'C', 2}}},
        [](int x, int y, int, int page) {
            return page == 0 ? (x < 8 ? 30 : 10) : (y < 8 ? 9000 : 500);
        });
    LiveImage live(image);
    LiveRequest request = requestFor(image, recipeOf(Crop{8, 0, 8, 16}));
    request.tone.composite = true;
    const ResultFrame frame = finished(live, request, job).result;
    EXPECT_EQ(pixelsOf(frame.original).front(), 0xffffffff);
    EXPECT_EQ(pixelsOf(frame.original)[240], 0xff00ff00);
    EXPECT_EQ(pixelsOf(frame.result).front(), 0xffff00ff);
}

TEST_P(LiveViews, TheSpectrumIsCentred) {
    const Image image = greyImage(11, 11, [](int x, int) { return 1 + cosine(2.0 * x / 11); });
    LiveRequest request = requestFor(image);
    request.view = {.width = 11, .height = 11};
    request.style = {.window = {Window::Type::Rect}, .colourMap = "grey", .decibels = {{-40, 0}}};
    LiveImage live(image);
    const auto pixels = pixelsOf(finished(live, request, job).spectrum.value().picture);
    for (int i = 0; i < 121; ++i) {
        const double decibels = i == 5 * 11 + 5                      ? 0
                                : i == 5 * 11 + 3 || i == 5 * 11 + 7 ? -6.02
                                                                     : -40;
        EXPECT_NEAR(pixels[i] & 255, qRed(colourMap("grey").at(1 + decibels / 40)), 1) << i;
    }
}

TEST_P(LiveViews, ZoomedOutEachPixelShowsItsStrongestBin) {
    const Image image = greyImage(
        300, 200, [](int x, int y) { return 128 + 20 * cosine(0.11 * x + 0.11 * y + 0.125); });
    LiveRequest request = requestFor(image);
    request.view = {.width = 20, .height = 20};
    request.style = {.window = {Window::Type::Rect}, .colourMap = "grey", .decibels = {{-20, 60}}};
    LiveImage live(image);
    const auto shade = [&](live::SpectrumValue value, int x) {
        request.style.value = value;
        return pixelsOf(finished(live, request, job).spectrum.value().picture)[x * 21] & 255;
    };
    const auto grey = [](double fraction) { return qRed(colourMap("grey").at(fraction)); };
    using Value = live::SpectrumValue;
    // The peaks lie on the diagonal although the image is not square.
    for (const int x : {7, 12}) {
        const double sign = x == 12 ? 1 : -1;
        const double part = std::log1p(10 * std::sqrt(0.5) / 0.1) / std::log1p(1000 / 0.1) / 2;
        EXPECT_NEAR(shade(Value::Magnitude, x), grey(0.5), 2);
        EXPECT_NEAR(shade(Value::Power, x), grey(0.5), 2);
        EXPECT_NEAR(shade(Value::Phase, x), grey(0.5 + sign / 8), 2);
        EXPECT_NEAR(shade(Value::Real, x), grey(0.5 + part), 2);
        EXPECT_NEAR(shade(Value::Imaginary, x), grey(0.5 + sign * part), 2);
    }
    EXPECT_EQ(shade(Value::Magnitude, 14), 0U);
}

TEST_P(LiveViews, AVolumeIsShownSliceBySlice) {
    const Image image =
        imageOf({.width = 16, .height = 16, .pages = 8, .type = SampleType::Float32},
                [](int x, int, int, int page) { return 2 * cosine((x + page) / 4.0); });
    LiveRequest request = requestFor(image, {.image = {.volume = true}});
    request.style = {.window = {Window::Type::Rect}, .colourMap = "grey", .decibels = {{-40, -1}}};
    LiveImage live(image);
    for (const int slice : {-2, 0, 2}) {
        request.view = {
            -0.5 - 1.0 / 32, -0.5 - 1.0 / 32, 0.5 - 1.0 / 32, 0.5 - 1.0 / 32, 16, 16, slice};
        const auto pixels = pixelsOf(finished(live, request, job).spectrum.value().picture);
        EXPECT_EQ(pixels[8 * 16 + 12] & 255, slice == 2 ? 255U : 0U);
        EXPECT_EQ(pixels[8 * 16 + 4] & 255, slice == -2 ? 255U : 0U);
    }
}

TEST(LiveProbe, FindsAPeakBetweenBinsAndNoneInNoise) {
    gpu::Device device(gpu::Engine::Cpu);
    Job job(device);
    const Image noise = noiseImage({.width = 300, .height = 200}, 40);
    const Image image = greyImage(300, 200, [&](int x, int y) {
        return noise.value(x, y) + 20 * cosine(0.2013 * x - 0.1271 * y);
    });
    LiveImage live(image);
    const auto probe = finished(live, requestFor(image), job).spectrum.value().probe;
    const auto peak = probe->peakNear({-0.21, 0.135}, 0.02, 0).value();
    EXPECT_NEAR(peak.frequency.x(), -0.2013, 0.05 / 300);
    EXPECT_NEAR(peak.frequency.y(), 0.1271, 0.05 / 200);
    EXPECT_FALSE(probe->peakNear({0.3, 0.3}, 0.02, 0));
}

TEST(LiveProblems, AFilterThatCannotBeAppliedLeavesTheOriginalInView) {
    gpu::Device device(gpu::Engine::Cpu);
    Job job(device);
    const Image image = noiseImage({.width = 20, .height = 20});
    const LiveFrame frame = LiveImage(image).draw(
        requestFor(image, recipeOf(Band{.high = {133, "lpi"}})), Effort::Quick, job);
    EXPECT_THAT(frame.problem.toStdString(), testing::HasSubstr("needs a pixel size"));
    EXPECT_EQ(frame.result.result, frame.result.original);
    EXPECT_TRUE(frame.spectrum);
}

TEST(LiveProblems, AGpuWithoutRoomHandsOverToTheCpuWithANotice) {
    gpu::Device device({.limits = {.memoryBytes = 2 << 20}, .allowSoftware = true});
    Job job(device);
    const Image image = scene({.width = 1000, .height = 800});
    const LiveRequest request = requestFor(image, recipeOf(lowPass(0.05)));
    LiveImage live(image);
    const auto shown = pixelsOf(finished(live, request, job).result.result);
    EXPECT_THAT(device.takeNotices(), testing::Contains(testing::HasSubstr("Used the cpu engine")));
    device.setEngine(gpu::Engine::Cpu);
    EXPECT_LE(largestGap(shown,
                         pixelsOf(test::resultOf<Image>(request.recipe, image, job), request.area)),
              1);
}

TEST(LiveProblems, AChosenEngineWithoutRoomEndsOnAPreviewAndSaysWhy) {
    // The picture's own spectrum fits, and that with a notch's margins does not.
    gpu::Device device({.engine = gpu::Engine::Compute, .limits = {.bufferBytes = 4 << 20}});
    Job job(device);
    const Image image = scene({.width = 1000, .height = 800});
    LiveImage live(image);
    const LiveFrame frame =
        live.draw(requestFor(image, {{{ImageNotch{{0.1}, {0.2}, {2, "bins"}}}, {lowPass(0.05)}}}),
                  Effort::Full, job);
    EXPECT_TRUE(frame.complete);
    EXPECT_FALSE(frame.result.exact);
    EXPECT_NE(pixelsOf(frame.result.result), pixelsOf(frame.result.original));
    EXPECT_THAT(job.warnings.join(' ').toStdString(), testing::HasSubstr("over this GPU's limit"));
}

class LargeOnCpu : public testing::Test {
protected:
    static const Image& image() {
        static const Image made = scene({.width = 1800, .height = 1200, .channels = 3});
        return made;
    }

    gpu::Device device{gpu::Engine::Cpu};
    Job job{device};
    LiveImage live{image()};
};

TEST_F(LargeOnCpu, APreviewIsCloseToTheExactResult) {
    const ImageNotch off{{0.07}, {0.0271}, {3, "bins"}};
    const ImageNotch nearby{{0.062}, {0.0271}, {3, "bins"}};
    const std::pair<Action, Action> drags[] = {{off, nearby}, {lowPass(0.2), lowPass(0.02)}};
    for (const Area& area : {Area{640, 320, 300, 200}, Area::whole(1800, 1200, 2)})
        for (const auto& [before, after] : drags) {
            LiveRequest request = requestFor(image(), recipeOf(before, Border::Periodic));
            request.area = area;
            const auto old = pixelsOf(finished(live, request, job).result.result);
            request.recipe.steps[0].action = after;
            const LiveFrame preview = live.draw(request, Effort::Quick, job);
            EXPECT_FALSE(preview.result.exact);
            const auto exact = pixelsOf(finished(live, request, job).result.result);
            EXPECT_GT(largestGap(old, exact), 15);
            // In a shrunken view, fine detail that a preview cannot see folds into the pixels.
            EXPECT_LE(largestGap(pixelsOf(preview.result.result), exact),
                      area.factor == 1 || before.index() != 0 ? 1 : 6)
                << area.factor;
        }
}

TEST_F(LargeOnCpu, AMovedWaveHasAPreview) {
    LiveRequest request = requestFor(image(), recipeOf(Wave{{0.09}, {0.0271}}, Border::Periodic));
    request.area = {640, 320, 300, 200};
    const auto old = pixelsOf(finished(live, request, job).result.result);
    request.recipe.steps[0].action = Wave{{0.0613}, {0.0271}};
    const LiveFrame preview = live.draw(request, Effort::Quick, job);
    EXPECT_FALSE(preview.result.exact);
    const auto exact = pixelsOf(finished(live, request, job).result.result);
    EXPECT_LT(2 * largestGap(pixelsOf(preview.result.result), exact), largestGap(old, exact));
}

// Whether a frame is a preview depends on the GPU's speed, but it is faithful either way.
TEST_F(LargeOnCpu, ANamedGpuEngineGivesFaithfulFrames) {
    device.setEngine(gpu::Engine::Compute);
    LiveRequest request = requestFor(image(), recipeOf(lowPass(0.2), Border::Periodic));
    request.area = {640, 320, 300, 200};
    finished(live, request, job);
    request.recipe.steps[0].action = lowPass(0.02);
    const auto quick = pixelsOf(live.draw(request, Effort::Quick, job).result.result);
    EXPECT_LE(largestGap(quick, pixelsOf(finished(live, request, job).result.result)), 1);
}

TEST_F(LargeOnCpu, DenoiseDoesTheVisiblePartFirst) {
    LiveRequest request =
        requestFor(image(), {.steps = {{Denoise()}}, .image = {ImageSettings::Colour::Green}});
    request.area = {640, 320, 200, 100};
    LiveFrame first = live.draw(request, Effort::Quick, job);
    for (int step = 0; step < 2 && !first.result.exact; ++step)
        first = live.draw(request, Effort::Full, job);
    EXPECT_TRUE(first.result.exact);
    EXPECT_FALSE(first.complete);
    const auto whole = pixelsOf(finished(live, request, job).result.result);
    EXPECT_LE(largestGap(pixelsOf(first.result.result), whole), 1);
    EXPECT_GT(largestGap(pixelsOf(first.result.original), whole), 4);
}

TEST_F(LargeOnCpu, ACancelledFrameSpoilsNoLaterOne) {
    LiveRequest request = requestFor(image(), recipeOf(lowPass(0.03), Border::Periodic));
    request.area = {0, 0, 200, 100};
    std::atomic_int patience = 0;
    job.isCancelled = [&] { return --patience < 0; };
    device.setCancelCheck(job.isCancelled);
    int cancellations = 0;
    std::optional<LiveFrame> frame;
    for (int allowed = 1; !frame || !frame->complete; allowed *= 2) {
        patience = allowed;
        try {
            frame = live.draw(request, Effort::Full, job);
        } catch (const Cancelled&) {
            ++cancellations;
        }
    }
    patience = std::numeric_limits<int>::max();
    EXPECT_GT(cancellations, 2);
    EXPECT_LE(
        largestGap(pixelsOf(frame->result.result),
                   pixelsOf(test::resultOf<Image>(request.recipe, image(), job), request.area)),
        1);
}

} // namespace
} // namespace phasor::test
