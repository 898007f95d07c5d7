#include "app/report/colour_map.h"

#include "app/data/fields.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace phasor {
namespace {

/// A colour in Oklab's polar form, in which equal steps look equal; the hue is in degrees.
struct Shade {
    double lightness;
    double chroma;
    double hue;
};

std::array<double, 3> linearRgb(const Shade& shade) {
    const double a = shade.chroma * std::cos(shade.hue * std::numbers::pi / 180);
    const double b = shade.chroma * std::sin(shade.hue * std::numbers::pi / 180);
    const double l = std::pow(shade.lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = std::pow(shade.lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = std::pow(shade.lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return {4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
            -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
            -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

/// A shade that sRGB cannot show gives up chroma, never lightness.
QRgb toSrgb(Shade shade) {
    const auto isShown = [](double value) { return value > -1e-4 && value < 1 + 1e-4; };
    std::array<double, 3> rgb = linearRgb(shade);
    while (shade.chroma > 1e-4 && !std::ranges::all_of(rgb, isShown)) {
        shade.chroma *= 0.995;
        rgb = linearRgb(shade);
    }
    const auto encoded = [](double linear) {
        const double value =
            linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
        return static_cast<int>(std::lround(255 * std::clamp(value, 0.0, 1.0)));
    };
    return qRgb(encoded(rgb[0]), encoded(rgb[1]), encoded(rgb[2]));
}

/// The stops are evenly spaced.
ColourMap mapThrough(const char* name, const char* title, const std::vector<Shade>& stops) {
    ColourMap map{name, title};
    for (std::size_t i = 0; i < map.colours.size(); ++i) {
        const double place = static_cast<double>(i * (stops.size() - 1)) / 255;
        const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        const Shade& from = stops[stop];
        const Shade& to = stops[stop + 1];
        const double share = place - static_cast<double>(stop);
        // A grey stop has no hue to pass through.
        const double hue = from.chroma == 0 ? to.hue
                           : to.chroma == 0 ? from.hue
                                            : std::lerp(from.hue, to.hue, share);
        map.colours[i] = toSrgb({std::lerp(from.lightness, to.lightness, share),
                                 std::lerp(from.chroma, to.chroma, share), hue});
    }
    return map;
}

/// sRGB's own steps are close to even, and these leave a grey image as it is.
ColourMap greyMap() {
    ColourMap map{"grey", PHASOR_LABEL("Grey")};
    for (int level = 0; level < 256; ++level)
        map.colours[level] = qRgb(level, level, level);
    return map;
}

} // namespace

const std::vector<ColourMap>& colourMaps() {
    static const std::vector<ColourMap> maps = {
        mapThrough("ember", PHASOR_LABEL("Ember"),
                   {{0.10, 0.03, 275},
                    {0.275, 0.12, 295},
                    {0.45, 0.17, 335},
                    {0.625, 0.19, 385},
                    {0.80, 0.15, 425},
                    {0.975, 0.07, 465}}),
        mapThrough("ocean", PHASOR_LABEL("Ocean"),
                   {{0.24, 0.10, 295},
                    {0.415, 0.11, 262},
                    {0.59, 0.095, 205},
                    {0.765, 0.16, 152},
                    {0.94, 0.17, 106}}),
        mapThrough("ice", PHASOR_LABEL("Ice"),
                   {{0.10, 0.03, 275},
                    {0.32, 0.11, 270},
                    {0.54, 0.13, 252},
                    {0.76, 0.10, 225},
                    {0.98, 0.015, 200}}),
        greyMap(),
        mapThrough("balance", PHASOR_LABEL("Blue to red"),
                   {{0.36, 0.13, 262},
                    {0.665, 0.12, 245},
                    {0.97, 0, 0},
                    {0.665, 0.15, 400},
                    {0.36, 0.13, 382}}),
        mapThrough("phase", PHASOR_LABEL("Phase wheel"), {{0.72, 0.12, 200}, {0.72, 0.12, 560}})};
    return maps;
}

const ColourMap& colourMap(const QString& name) {
    const auto& maps = colourMaps();
    const auto found =
        std::ranges::find_if(maps, [&](const ColourMap& map) { return map.name == name; });
    return found != maps.end() ? *found : maps.front();
}

QImage ColourMap::paint(std::span<const float> values, int width, double low, double high) const {
    QImage picture(width, static_cast<int>(values.size() / width), QImage::Format_RGB32);
    if (picture.isNull())
        throw std::bad_alloc();
    std::ranges::transform(values, reinterpret_cast<QRgb*>(picture.bits()),
                           [&](float value) { return at((value - low) / (high - low)); });
    return picture;
}

} // namespace phasor
