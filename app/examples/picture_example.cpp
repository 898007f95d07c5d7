#include "app/examples/examples.h"

#include "app/data/error.h"
#include "app/data/parallel.h"

#include <Eigen/Core>

#include <numbers>

namespace phasor {
namespace {

using Rgb = Eigen::Array3d;

constexpr int sceneWidth = 960;
constexpr int sceneHeight = 720;
constexpr double shoreline = 470;

struct Grating {
    double fx; ///< cycles per pixel
    double fy;
    double amplitude;
};
constexpr Grating gratings[] = {{0.0712, 0.0437, 15}, {-0.1043, 0.1318, 11}, {0.2115, -0.0362, 8}};

double latticeValue(int x, int y) {
    auto hash =
        static_cast<std::uint32_t>(x) * 0x9e3779b1U ^ static_cast<std::uint32_t>(y) * 0x85ebca77U;
    hash = (hash ^ (hash >> 15)) * 0x2c1b3c6dU;
    hash = (hash ^ (hash >> 13)) * 0x297a2d39U;
    return (hash ^ (hash >> 16)) / 2147483648.0 - 1;
}

double smoothStep(double from, double to, double value) {
    const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

/// Value noise within about -1 to 1; each octave is twice as fine and half as strong.
double fractalNoise(double x, double y, int octaves) {
    const auto column = static_cast<int>(std::floor(x));
    const auto row = static_cast<int>(std::floor(y));
    const double across = smoothStep(0, 1, x - column);
    const auto along = [&](int line) {
        return std::lerp(latticeValue(column, line), latticeValue(column + 1, line), across);
    };
    const double coarse = std::lerp(along(row), along(row + 1), smoothStep(0, 1, y - row));
    return octaves == 1 ? coarse
                        : 0.67 * coarse + 0.5 * fractalNoise(2 * x + 17, 2 * y + 5, octaves - 1);
}

Rgb blend(const Rgb& under, const Rgb& over, double share) {
    return under + (over - under) * share;
}

struct Ridge {
    Rgb colour;
    std::vector<double> crest; ///< its y in each column
};

std::vector<Ridge> makeRidges() {
    const Rgb colours[] = {{158, 112, 148}, {112, 84, 134}, {72, 62, 112}, {40, 44, 76}};
    std::vector<Ridge> ridges;
    for (int layer = 0; layer < 4; ++layer) {
        Ridge& ridge = ridges.emplace_back(Ridge{colours[layer]});
        for (int x = 0; x < sceneWidth; ++x) {
            const double valley = 1 - 0.75 * std::exp(-std::pow((x - 600) / 210.0, 2));
            const double relief = 0.75 - std::abs(fractalNoise(x / 210.0, 9.3 * layer + 2, 6));
            ridge.crest.push_back(shoreline -
                                  valley * (150 - 42 * layer + (130 - 30 * layer) * relief));
        }
    }
    // Firs stand on the nearest ridge.
    const std::vector<double> ground = ridges.back().crest;
    for (int tree = 0; tree < 110; ++tree) {
        const int trunk = static_cast<int>((latticeValue(tree, 1) + 1) / 2 * sceneWidth);
        const double tall = (shoreline - ground[trunk]) * (0.55 + 0.3 * latticeValue(tree, 2));
        for (int x = std::max(0, trunk - 12); x < std::min(sceneWidth, trunk + 13); ++x)
            ridges.back().crest[x] =
                std::min(ridges.back().crest[x], ground[trunk] - tall + 4.2 * std::abs(x - trunk));
    }
    return ridges;
}

Rgb skyAt(double x, double y) {
    Rgb colour = blend({48, 66, 126}, {186, 118, 148}, smoothStep(-40, 290, y));
    colour = blend(colour, {220, 168, 112}, smoothStep(200, 410, y));
    const double fromSun = std::hypot(x - 610, y - 322);
    colour = blend(colour, {220, 196, 140}, 0.8 * std::exp(-fromSun / 130));
    colour = blend(colour, {221, 218, 196}, smoothStep(39, 36, fromSun));
    const double cloud =
        smoothStep(0.05, 0.6, fractalNoise(x / 230 + y / 400, y / 34, 5)) * smoothStep(330, 200, y);
    return blend(colour, blend({116, 96, 150}, {220, 164, 146}, smoothStep(0, 260, y)),
                 0.8 * cloud);
}

Rgb landAt(const std::vector<Ridge>& ridges, int x, double y) {
    Rgb colour = skyAt(x, y);
    for (const Ridge& ridge : ridges) {
        const double depth = y - ridge.crest[x];
        if (depth < -1)
            continue;
        const Rgb rock = ridge.colour * (1 + 0.09 * fractalNoise((x + y / 2) / 22, y / 40, 3));
        const double mist = &ridge == &ridges.back() ? 0 : 0.5 * smoothStep(0, 130, depth);
        colour = blend(colour, blend(rock, {204, 146, 146}, mist), smoothStep(-1, 1, depth));
    }
    return colour;
}

Rgb sceneAt(const std::vector<Ridge>& ridges, int x, int y) {
    const double below = y - shoreline;
    if (below < 0)
        return landAt(ridges, x, y);
    // Ripples grow towards the viewer.
    const double ripple = fractalNoise(x / (40 + 0.35 * below), 26 * std::log1p(below / 45), 3);
    const Rgb mirrored =
        landAt(ridges, x, shoreline - 1.15 * below + ripple * (1.5 + 0.09 * below));
    return blend(mirrored, {40, 56, 104}, 0.18 + below / 620);
}

void paintRow(const std::vector<Ridge>& ridges, int y, std::uint8_t* sample) {
    for (int x = 0; x < sceneWidth; ++x) {
        double flaw = 1.5 * latticeValue(x + 1000, y + 1000);
        for (const Grating& grating : gratings)
            flaw += grating.amplitude *
                    std::cos(2 * std::numbers::pi * (grating.fx * x + grating.fy * y));
        const Rgb colour = (sceneAt(ridges, x, y) + flaw).round().max(0).min(255);
        for (const double channel : colour)
            *sample++ = static_cast<std::uint8_t>(channel);
    }
}

Data makePicture() {
    const std::vector<Ridge> ridges = makeRidges();
    Image image({.width = sceneWidth, .height = sceneHeight, .channels = 3});
    const std::span<std::uint8_t> samples = image.samples<std::uint8_t>();
    parallelFor(sceneHeight, 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t y = begin; y < end; ++y)
            paintRow(ridges, static_cast<int>(y), &samples[y * sceneWidth * 3]);
    });
    return image;
}

} // namespace

Example pictureExample() {
    Recipe recipe;
    for (const Grating& grating : gratings)
        recipe.filters.push_back(
            {Spot{{grating.fx, "/px"}, {grating.fy, "/px"}, {8, "bins"}, 0.6}});
    return {
        "picture",
        Text::tr("Lake at dusk"),
        Text::tr("A picture under a woven pattern"),
        Text::tr(
            "Each bright spot in the spectrum is one set of stripes. Untick a notch, or drag it "
            "off its spot, and those stripes come back."),
        makePicture,
        recipe};
}

} // namespace phasor
