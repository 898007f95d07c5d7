#include "app/steps/mask/image/image_mask.h"

#include <algorithm>
#include <numbers>

namespace phasor {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

/// Makes the layer of each shape that has one.
struct LayerMaker {
    using Layer = std::optional<gpu::MaskLayer>;

    double native(const Frequency& frequency) const { return sampling.toNative(frequency); }

    Layer operator()(const Band& band) const {
        const BandGain gain(band, sampling);
        const auto curve = band.rolloff.curve == Rolloff::Curve::Ideal ? gpu::PassBand::Curve::Ideal
                           : band.rolloff.curve == Rolloff::Curve::Gaussian
                               ? gpu::PassBand::Curve::Gaussian
                               : gpu::PassBand::Curve::Butterworth;
        gpu::PassBand shape{.curve = curve, .order = band.rolloff.order};
        if (gain.low > 0)
            shape.low = gain.low;
        if (band.usesHigh())
            shape.high = band.automatic ? native(band.high) : gain.high;
        return gpu::MaskLayer{.shape = shape, .inverted = band.type == Band::Type::BandStop};
    }
    Layer operator()(const ImageNotch& spot) const {
        const gpu::Notch notch{native(spot.fx), native(spot.fy), native(spot.radius),
                               spot.toSurround};
        return gpu::MaskLayer{std::vector{notch}, spot.softness};
    }
    Layer operator()(const Wedge& wedge) const {
        return gpu::MaskLayer{gpu::Fan{-wedge.angle * radiansPerDegree,
                                       wedge.opening * radiansPerDegree / 2, native(wedge.from)},
                              wedge.softness};
    }
    Layer operator()(const Line& line) const {
        return gpu::MaskLayer{
            gpu::Strip{-line.angle * radiansPerDegree, native(line.halfWidth), native(line.from)},
            line.softness};
    }
    Layer operator()(const Lattice& lattice) const {
        return gpu::MaskLayer{notchesOf(lattice, sampling), lattice.softness};
    }
    Layer operator()(const Brush& brush) const {
        std::vector<gpu::Segment> segments;
        for (const Dab& dab : brush.dabs())
            segments.push_back({dab.x0, dab.y0, dab.x1, dab.y1, dab.radius, dab.erases});
        return gpu::MaskLayer{std::move(segments), brush.softness};
    }
    /// A wave is subtracted, not masked, unless it is all that is kept.
    Layer operator()(const Wave& wave) const {
        return inverted ? (*this)(ImageNotch{wave.fx, wave.fy}) : std::nullopt;
    }
    template <class Other>
    Layer operator()(const Other& /*shape*/) const {
        return std::nullopt;
    }

    const Sampling& sampling;
    bool inverted;
};

} // namespace

gpu::Mask maskOf(const Recipe& recipe, const Sampling& sampling) {
    gpu::Mask mask;
    // Notches that are kept form one layer: keeping each in turn would leave nothing.
    std::optional<std::size_t> kept;
    for (const Step& filter : recipe.steps) {
        auto layer = filter.acts()
                         ? std::visit(LayerMaker{sampling, filter.inverted}, filter.action)
                         : std::nullopt;
        if (!layer)
            continue;
        layer->strength = filter.strength;
        layer->inverted = layer->inverted != filter.inverted;
        if (const auto* notches = std::get_if<std::vector<gpu::Notch>>(&layer->shape);
            notches != nullptr && layer->inverted) {
            if (kept) {
                auto& all = std::get<std::vector<gpu::Notch>>(mask[*kept].shape);
                all.insert(all.end(), notches->begin(), notches->end());
                continue;
            }
            kept = mask.size();
        }
        mask.push_back(std::move(*layer));
    }
    return mask;
}

std::vector<PixelWave> wavesOf(const Recipe& recipe, const Sampling& sampling) {
    std::vector<PixelWave> waves;
    for (const Step& filter : recipe.steps)
        if (const auto* wave = filter.as<Wave>();
            wave != nullptr && filter.acts() && !filter.inverted)
            waves.push_back(PixelWave::of(*wave, sampling, filter.strength));
    return waves;
}

std::vector<gpu::Notch> notchesOf(const Lattice& lattice, const Sampling& sampling) {
    const double ax = sampling.toNative(lattice.ax);
    const double ay = sampling.toNative(lattice.ay);
    const double bx = sampling.toNative(lattice.bx);
    const double by = sampling.toNative(lattice.by);
    const double radius = sampling.toNative(lattice.radius);
    const auto distance = [](double x, double y) {
        return std::hypot(std::remainder(x, 1), std::remainder(y, 1));
    };
    std::vector<gpu::Notch> notches;
    for (int i = 0; i <= lattice.orders; ++i)
        for (int j = i == 0 ? 1 : -lattice.orders; j <= lattice.orders; ++j) {
            const double fx = std::remainder(i * ax + j * bx, 1);
            const double fy = std::remainder(i * ay + j * by, 1);
            const auto coincides = [&](const gpu::Notch& other) {
                return std::min(distance(fx - other.fx, fy - other.fy),
                                distance(fx + other.fx, fy + other.fy)) < radius / 4;
            };
            // An alias that lands by the origin would take the picture's broad shading with it.
            const bool isFundamental = i + std::abs(j) == 1;
            if (distance(fx, fy) > (isFundamental ? 0 : 3 * radius) &&
                std::ranges::none_of(notches, coincides))
                notches.push_back({fx, fy, radius, lattice.toSurround});
        }
    return notches;
}

gpu::Spacing spacingOf(const ImageInfo& image) {
    const bool known = image.pixelSize && image.pixelSize->z > 0 && image.pixelSize->x > 0;
    return {.slices = known ? image.pixelSize->z / image.pixelSize->x : 1};
}

std::optional<DenoiseSettings> denoiseSettingsOf(const Recipe& recipe) {
    const Step* step = recipe.first<Denoise>();
    if (step == nullptr)
        return std::nullopt;
    const auto& own = std::get<Denoise>(step->action);
    const std::vector<double>& box = own.patch;
    constexpr double farthest = 1e8;
    return DenoiseSettings{step->strength * own.lightness, step->strength * own.colour,
                           box.empty() ? QRect()
                                       : (QRectF(box[0], box[1], box[2], box[3]) &
                                          QRectF(-farthest, -farthest, 2 * farthest, 2 * farthest))
                                             .toRect()};
}

} // namespace phasor
