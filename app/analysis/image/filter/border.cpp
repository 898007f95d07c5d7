#include "app/analysis/image/filter/border.h"

#include "app/analysis/image/filter/edge_predictor.h"
#include "app/data/parallel.h"

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

/// Up to this many samples, a wide margin is cheap enough to have always.
constexpr std::size_t smallImage = std::size_t{1} << 20;

/// The margins, in pixels, that the narrowest pass band and the narrowest other shape call for.
struct Reach {
    double bands = 0;
    double shapes = 0;
    double ringing = 0; ///< for a band that is narrow against its frequency

    void add(const gpu::PassBand& band) {
        for (const auto& edge : {band.low, band.high})
            if (edge)
                bands = std::max(bands, 2 / *edge);
        if (!band.low || !band.high)
            return;
        const double width = std::max(*band.high - *band.low, 1e-9);
        addWidth(width / 2);
        if (width < *band.low / 2)
            ringing = std::max(ringing, 12 / width);
    }
    void add(const gpu::Fan& fan) { addWidth(fan.from * fan.halfOpening * 4); }
    void add(const gpu::Strip& strip) { addWidth(std::min(strip.halfWidth, strip.from)); }
    template <class Round>
    void add(const std::vector<Round>& rounds) {
        for (const Round& round : rounds)
            addWidth(round.radius);
    }
    void addWidth(double halfWidth) { shapes = std::max(shapes, 1 / std::max(halfWidth, 1e-9)); }
};

std::size_t marginFor(std::size_t length, const Reach& reach, bool isSmall) {
    constexpr std::size_t least = 32;
    const std::size_t half = std::max(length / 2, least);
    if (reach.bands > static_cast<double>(half))
        return std::max(length, least);
    if (!isSmall)
        for (const std::size_t margin : {128, 768})
            if (std::max(reach.bands, reach.shapes) <= static_cast<double>(margin))
                return std::min(margin, half);
    return half;
}

/// A narrow band may ring for longer than a picture is wide. The margin for that comes in powers
/// of two, so that a drag seldom changes it, and is bounded by what it costs.
std::size_t ringingMargin(const gpu::Shape& shape, const Reach& reach) {
    constexpr std::size_t mostSamples = 12'000'000;
    const std::size_t width = shape.back();
    const std::size_t height = shape[shape.size() - 2];
    const std::size_t pages = gpu::elementCount(shape) / (width * height);
    std::size_t margin = 0;
    for (std::size_t next = 64; static_cast<double>(margin) < 0.8 * reach.ringing &&
                                pages * (width + next) * (height + next) <= mostSamples;
         next *= 2)
        margin = next;
    return margin;
}

/// An even length, which suits a real transform.
std::size_t fastEvenLength(std::size_t length) {
    return 2 * gpu::fastLength((length + 1) / 2);
}

/// Each end's prediction holds for a third of the margin, and they blend over the middle third.
void fillMargin(float* values, const SampleLines& lines, std::size_t margin,
                const Progress& progress) {
    if (margin == 0)
        return;
    const std::size_t reach = margin - margin / 3;
    const std::size_t blendStart = margin / 3;
    std::vector<float> weights(reach, 1);
    for (std::size_t i = blendStart; i < reach; ++i) {
        const float t =
            (static_cast<float>(i - blendStart) + 0.5F) / static_cast<float>(reach - blendStart);
        weights[i] = 1 - t * t * (3 - 2 * t);
    }
    const EdgePredictor after(values, lines, EdgePredictor::End::Last);
    const EdgePredictor before(values, lines, EdgePredictor::End::First);

    constexpr std::size_t lanes = EdgePredictor::lanes;
    const std::size_t groups = (lines.starts.size() + lanes - 1) / lanes;
    parallelFor(groups, 1 + 512 / margin, [&](std::size_t begin, std::size_t end) {
        for (std::size_t first = begin * lanes; first < end * lanes; first += lanes) {
            progress.checkCancelled();
            const auto onward = after.predict(first, reach);
            const auto backward = before.predict(first, reach);
            const std::size_t count = std::min(lanes, lines.starts.size() - first);
            for (std::size_t i = 0; i < margin; ++i) {
                const float weight = i < reach ? weights[i] : 0;
                const auto& ahead = onward[std::min(i, reach - 1)];
                const auto& behind = backward[std::min(margin - 1 - i, reach - 1)];
                float* out = values + (lines.length + i) * lines.step;
                for (std::size_t lane = 0; lane < count; ++lane)
                    out[lines.starts[first + lane]] =
                        weight * ahead[lane] + (1 - weight) * behind[lane];
            }
        }
    });
}

} // namespace

gpu::Shape paddedShape(const gpu::Shape& shape, const gpu::Mask& mask,
                       const gpu::Spacing& spacing) {
    Reach reach;
    for (const gpu::MaskLayer& layer : mask)
        std::visit([&](const auto& held) { reach.add(held); }, layer.shape);
    gpu::Shape padded = shape;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const std::size_t length = shape[axis];
        if (length == 1)
            continue;
        if (axis + 3 == shape.size()) {
            const bool reachesFar = reach.bands / spacing.slices > static_cast<double>(length) / 2;
            padded[axis] =
                fastEvenLength(length + std::max<std::size_t>(reachesFar ? length : length / 2, 4));
        } else {
            padded[axis] = fastEvenLength(
                length +
                std::max(ringingMargin(shape, reach),
                         marginFor(length, reach, gpu::elementCount(shape) <= smallImage)));
        }
    }
    return padded;
}

void fillMargins(std::span<float> values, const gpu::Shape& shape, const gpu::Shape& padded,
                 const Progress& progress) {
    // From the fastest axis to the slowest, each continuing the margins of those before it.
    std::size_t step = 1;
    for (std::size_t axis = shape.size(); axis-- > 0; step *= padded[axis]) {
        if (padded[axis] == shape[axis])
            continue;
        SampleLines lines{.length = shape[axis], .step = step};
        const std::size_t slices = axis == 2 ? shape[0] : 1;
        const std::size_t rows = axis > 0 ? shape[axis - 1] : 1;
        for (std::size_t slice = 0; slice < slices; ++slice)
            for (std::size_t row = 0; row < rows; ++row)
                for (std::size_t inner = 0; inner < step; ++inner)
                    lines.starts.push_back(
                        (slice * padded[shape.size() - 2] + row) * padded[axis] * step + inner);
        fillMargin(values.data(), lines, padded[axis] - shape[axis], progress);
    }
}

} // namespace phasor
