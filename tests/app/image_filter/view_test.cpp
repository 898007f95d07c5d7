#include "app/pipeline/view/view_host.h"

#include <gmock/gmock.h>

#include <random>

namespace phasor::live {
namespace {

constexpr int screenSide = 40;
constexpr std::uint32_t untouched = 0x12345678;

class DrawOnScreen : public testing::Test {
protected:
    void draw(std::vector<std::uint32_t> pixels, int width, const Placement& across,
              const Placement& down, bool smooth) {
        const auto picture =
            pool.publish(gpu::Buffer::wrap(std::as_writable_bytes(std::span(pixels))), width,
                         static_cast<int>(pixels.size()) / width);
        screen.assign(std::size_t{screenSide} * screenSide, untouched);
        drawOnScreen(*picture, across, down, smooth, {screen.data(), screenSide, 2});
    }
    std::uint32_t at(int x, int y) const { return screen[y * screenSide + x]; }

    gpu::Device device{gpu::Engine::Cpu};
    PicturePool pool{device, Viewer::Host};
    std::vector<std::uint32_t> screen;
};

/// The share of a screen pixel that one of the picture's `count` pixels covers.
double overlap(const Placement& placement, int count, int source, int target) {
    const double size = placement.length / count;
    const double from = placement.start + source * size;
    return std::max(0.0, std::min(from + size, target + 1.0) - std::max<double>(from, target));
}

TEST_F(DrawOnScreen, EachPixelIsTheMeanOfWhatItCovers) {
    std::mt19937 random(1);
    for (const auto& [width, height] : {std::pair{7, 5}, {31, 33}, {100, 71}, {1, 2}}) {
        std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) * height);
        for (std::uint32_t& pixel : pixels)
            pixel = random() | 0xff000000;
        const Placement across{-3.3, 41.7, 2, 38};
        const Placement down{0.6, 33.1, 1, 33};
        draw(pixels, width, across, down, true);
        for (int y = 0; y < screenSide; ++y)
            for (int x = 0; x < screenSide; ++x) {
                if (x < across.first || x >= across.end || y < down.first || y >= down.end) {
                    ASSERT_EQ(at(x, y), untouched);
                    continue;
                }
                for (const int channel : {0, 1, 2}) {
                    double mean = 0;
                    for (int index = 0; index < width * height; ++index)
                        mean += overlap(across, width, index % width, x) *
                                overlap(down, height, index / width, y) *
                                (pixels[index] >> 8 * channel & 255);
                    // Both axes have weights and results of 8 bits.
                    ASSERT_NEAR(at(x, y) >> 8 * (2 - channel) & 255, mean, 2)
                        << width << " wide, at " << x << ", " << y;
                }
            }
    }
}

TEST_F(DrawOnScreen, UnsmoothedPixelsAreSquares) {
    draw({0xff0000ff, 0xffff0000}, 2, {0, 6.8, 0, 6}, {0, 1, 0, 1}, false);
    EXPECT_THAT(std::span(screen).first(7),
                testing::ElementsAre(0xffff0000, 0xffff0000, 0xffff0000, 0xff0000ff, 0xff0000ff,
                                     0xff0000ff, untouched));
}

TEST_F(DrawOnScreen, TheChequerboardShowsThroughTransparency) {
    draw({0x00ffffff, 0x80000000}, 2, {0, 8, 0, 8}, {0, 4, 0, 4}, true);
    EXPECT_EQ(at(0, 0), 0xff999999);
    EXPECT_EQ(at(2, 0), 0xffcccccc);
    EXPECT_EQ(at(2, 2), 0xff999999);
    EXPECT_EQ(at(6, 0), 0xff666666);
}

} // namespace
} // namespace phasor::live
