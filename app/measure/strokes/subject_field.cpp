#include "app/measure/strokes/subject_field.h"

#include "app/data/holes.h"
#include "app/data/plane.h"
#include "app/data/polyline.h"
#include "app/data/quantile.h"
#include "app/measure/image/rasters.h"
#include <Eigen/Dense>

namespace phasor {
namespace {

/// Midway between the means of the two classes that Otsu's method finds.
float separatingLevel(std::span<const float> plane) {
    double least = Bounds::endless;
    double most = -Bounds::endless;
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

/// The picture less the strips of another tone that a scanner leaves along its sides.
QRect paperOf(const Raster& plane) {
    const float step = 0.2F * (plane.array().maxCoeff() - plane.array().minCoeff());
    const auto depthOf = [&](int size, const auto& lineAt) {
        const auto toneOf = [&](int depth) {
            const Eigen::ArrayXf line = lineAt(depth);
            return medianOf(std::vector(line.begin(), line.end()));
        };
        const int deepest = size / 25;
        const float paper = toneOf(deepest);
        int depth = 0;
        while (depth < deepest && std::abs(toneOf(depth) - paper) > step)
            ++depth;
        return depth > 0 ? std::min(depth + 3, deepest) : 0;
    };
    const auto all = plane.array();
    const QRect inner =
        QRect(0, 0, plane.width, plane.height)
            .adjusted(depthOf(plane.width, [&](int i) { return all.col(i); }),
                      depthOf(plane.height, [&](int i) { return all.row(i).transpose(); }),
                      -depthOf(plane.width, [&](int i) { return all.col(plane.width - 1 - i); }),
                      -depthOf(plane.height,
                               [&](int i) { return all.row(plane.height - 1 - i).transpose(); }));
    // A subject that is cropped tightly lies along the sides too, but leaves the corners bare.
    const float middle = all(inner.center().y(), inner.left());
    for (const QPoint corner :
         {inner.topLeft(), inner.topRight(), inner.bottomLeft(), inner.bottomRight()})
        if (std::abs(all(corner.y(), corner.x()) - middle) > step)
            return {0, 0, plane.width, plane.height};
    return inner;
}

/// Takes away the background: a quadratic surface, as uneven light is, through the calmer part of
/// the paper's rim.
void subtractBackground(Raster& plane, QRect paper) {
    using Terms = Eigen::Matrix<double, 6, 1>;
    const auto termsAt = [&](int x, int y) {
        const double u = 2.0 * x / plane.width - 1;
        const double v = 2.0 * y / plane.height - 1;
        return Terms{1, u, v, u * u, u * v, v * v};
    };
    std::vector<QPoint> rim;
    for (int x = paper.left(); x <= paper.right(); ++x)
        rim.insert(rim.end(), {{x, paper.top()}, {x, paper.bottom()}});
    for (int y = paper.top(); y <= paper.bottom(); ++y)
        rim.insert(rim.end(), {{paper.left(), y}, {paper.right(), y}});
    const auto missesOf = [&](const Terms& surface) {
        std::vector<double> misses(rim.size());
        std::ranges::transform(rim, misses.begin(), [&](QPoint at) {
            return plane.row(at.y())[at.x()] - surface.dot(termsAt(at.x(), at.y()));
        });
        return misses;
    };
    Terms surface = Terms::Zero();
    surface[0] = medianOf(missesOf(surface));
    for (int round = 0; round < 6; ++round) {
        const std::vector<double> misses = missesOf(surface);
        std::vector<double> sizes(misses.size());
        arrayOf(sizes) = arrayOf(misses).abs();
        const double most = 3 * medianOf(std::move(sizes));
        Eigen::Matrix<double, 6, 6> products = 1e-3 * Eigen::Matrix<double, 6, 6>::Identity();
        Terms sums = Terms::Zero();
        for (std::size_t i = 0; i < rim.size(); ++i)
            if (std::abs(misses[i]) <= most) {
                const Terms terms = termsAt(rim[i].x(), rim[i].y());
                products += terms * terms.transpose();
                sums += misses[i] * terms;
            }
        surface += products.ldlt().solve(sums);
    }
    for (int y = 0; y < plane.height; ++y)
        for (int x = 0; x < plane.width; ++x)
            plane.row(y)[x] = paper.contains(x, y)
                                  ? plane.row(y)[x] - static_cast<float>(surface.dot(termsAt(x, y)))
                                  : 0;
}

Raster contrastOf(const Image& image) {
    Raster contrast(image.width, image.height);
    std::vector<Raster> planes = telltalePlanes(image);
    const QRect paper = paperOf(planes.front());
    for (Raster& plane : planes) {
        subtractBackground(plane, paper);
        contrast.array() += plane.array().square();
    }
    contrast.array() = contrast.array().sqrt();
    return contrast;
}

/// Otsu's level parts the strongest subjects from all else. A lower one counts where whole areas
/// lie between the two, well clear of the background, as a pale leaf's do.
float automaticLevel(const Raster& contrast) {
    const float upper = separatingLevel(contrast.values);
    std::vector<float> rim = rimOf(contrast);
    if (upper < 2 * quantileOf(rim, 0.5))
        throw Error("nothing in the image stands out from its background's noise");
    const float noise = quantileOf(rim, 0.8);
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
