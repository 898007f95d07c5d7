#include "app/measure/strokes/subject_field.h"

#include "app/data/holes.h"
#include "app/data/plane.h"
#include "app/data/polyline.h"
#include "app/data/quantile.h"
#include "app/measure/image/rasters.h"

namespace phasor {
namespace {

/// Midway between the means of the two classes that Otsu's method finds.
float separatingLevel(std::span<const float> plane) {
    double least = Bounds::far;
    double most = -Bounds::far;
    for (const float value : plane)
        if (std::isfinite(value)) {
            least = std::min<double>(least, value);
            most = std::max<double>(most, value);
        }
    if (!(least < most))
        throw Error("the image is one flat tone, so it has no silhouette");

    struct Tally {
        double count = 0;
        double sum = 0;
    };
    std::array<Tally, 256> bins{};
    Tally all;
    for (const float value : plane)
        if (std::isfinite(value)) {
            Tally& bin = bins[static_cast<std::size_t>((value - least) / (most - least) * 255)];
            bin = {bin.count + 1, bin.sum + value};
            all = {all.count + 1, all.sum + value};
        }
    Tally dark;
    double bestSpread = 0;
    double level = (least + most) / 2;
    for (const Tally& bin : bins) {
        dark = {dark.count + bin.count, dark.sum + bin.sum};
        if (dark.count == all.count)
            break;
        const double low = dark.sum / dark.count;
        const double high = (all.sum - dark.sum) / (all.count - dark.count);
        const double spread = dark.count * (all.count - dark.count) * (high - low) * (high - low);
        if (spread > bestSpread) {
            bestSpread = spread;
            level = (low + high) / 2;
        }
    }
    return static_cast<float>(level);
}

std::vector<float> rimOf(const Raster& plane) {
    std::vector<float> rim;
    for (const auto& side :
         {plane.array().row(0).eval(), plane.array().row(plane.height - 1).eval(),
          plane.array().col(0).transpose().eval(),
          plane.array().col(plane.width - 1).transpose().eval()})
        rim.insert(rim.end(), side.begin(), side.end());
    return rim;
}

/// Transparency, unless there is so little that it only trims a picture, as rounded corners do.
std::vector<Raster> telltalePlanes(const Image& image) {
    constexpr double leastClearShare = 0.05;
    Progress quiet;
    std::vector<Raster> colours;
    bool isFlat = true;
    for (int channel = 0; channel < image.colourChannels(); ++channel) {
        const Raster& plane = colours.emplace_back(channelRaster(image, 0, channel, quiet));
        isFlat &= plane.array().minCoeff() == plane.array().maxCoeff();
    }
    if (!image.hasAlpha())
        return colours;
    const Raster alpha = channelRaster(image, 0, image.channels - 1, quiet);
    const auto clear = static_cast<double>((alpha.array() < alpha.array().maxCoeff() / 2).count());
    return isFlat || clear >= leastClearShare * static_cast<double>(alpha.values.size())
               ? std::vector{alpha}
               : colours;
}

Raster contrastOf(const Image& image) {
    Raster contrast(image.width, image.height);
    for (const Raster& plane : telltalePlanes(image))
        contrast.array() += (plane.array() - medianOf(rimOf(plane))).square();
    contrast.array() = contrast.array().sqrt();
    return contrast;
}

/// Otsu's level parts the strongest subjects from all else. A lower one counts where whole areas
/// lie between the two, well clear of the background, as a pale leaf's do.
float automaticLevel(const Raster& contrast) {
    const float upper = separatingLevel(contrast.values);
    const float noise = quantileOf(rimOf(contrast), 0.8);
    std::vector<float> calm;
    for (int y = 2; y + 2 < contrast.height; y += 2)
        for (int x = 2; x + 2 < contrast.width; x += 2)
            if (const auto around = contrast.array().block<5, 5>(y - 2, x - 2);
                around.maxCoeff() < 1.3F * upper &&
                around.maxCoeff() - around.minCoeff() < 0.25F * around.maxCoeff() + 2 * noise)
                calm.push_back(around.mean());
    const auto within = [&](float from, float to) {
        return std::ranges::count_if(calm,
                                     [&](float value) { return value > from && value <= to; });
    };
    float level = upper;
    for (int step = 1; step <= 10; ++step) {
        const float lower = upper * std::pow(0.8F, static_cast<float>(step));
        // A shadow fades through every level on the way.
        const auto gained = within(1.2F * lower, 1.2F * level);
        if (lower > 2 * noise && gained > 25 && 12 * within(0.6F * lower, 1.2F * lower) < gained)
            level = lower;
    }
    return level;
}

} // namespace

SubjectField SubjectField::of(const Image& image, double threshold, const Progress& progress) {
    constexpr int reach = 4; // pixels that an edge may take
    const Raster contrast = contrastOf(image);
    const float greatest = contrast.array().maxCoeff();
    const float level = threshold > 0 && greatest > 0 ? static_cast<float>(threshold) * greatest
                                                      : automaticLevel(contrast);
    SubjectField field{
        image.width + 2,
        std::vector(static_cast<std::size_t>(image.width + 2) * (image.height + 2), std::nanf("")),
        level / greatest};
    parallelForEach(image.height, 32, [&](std::size_t row) {
        progress.checkCancelled();
        const auto y = static_cast<int>(row);
        for (int x = 0; x < image.width; ++x) {
            // An edge lies half-way between the two sides of it, be the subject pale or dark.
            const QRect window =
                QRect(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1) & image.rectangle();
            const auto around =
                contrast.array().block(window.y(), window.x(), window.height(), window.width());
            const float low = threshold > 0 ? level : around.minCoeff();
            const float high = low < level ? around.maxCoeff() : level;
            field.values[(row + 1) * field.width + x + 1] =
                contrast.row(y)[x] - (low < 0.5F * level && high > level
                                          ? std::max((low + high) / 2, 0.6F * level)
                                          : level);
        }
    });
    return field;
}

} // namespace phasor
