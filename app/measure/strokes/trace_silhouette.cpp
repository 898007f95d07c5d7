#include "app/measure/strokes/trace_silhouette.h"

#include "app/data/holes.h"
#include "app/data/polyline.h"
#include "app/measure/image/rasters.h"

#include <algorithm>
#include <utility>

namespace phasor {
namespace {

/// Values that are positive on the subject, with a margin of background one sample wide.
struct SubjectField {
    int width;
    std::vector<float> values;

    float at(int x, int y) const { return values[static_cast<std::size_t>(y) * width + x]; }
};

/// Transparency, unless there is so little that it only trims a picture, as rounded corners do.
std::vector<float> telltalePlane(const Image& image) {
    constexpr double leastClearShare = 0.05;
    std::vector<float> luma(image.pixelsPerPage());
    image.readLuma(0, luma, pedestalOf(image, 0, std::nullopt));
    if (image.declaresHoles())
        fillHoles({luma.data(), image.width, image.height, static_cast<std::size_t>(image.width)});
    if (!image.hasAlpha())
        return luma;
    std::vector<float> alpha(luma.size());
    image.readPlane(0, image.channels - 1, alpha);
    const auto clear = static_cast<double>(std::ranges::count_if(
        alpha, [half = std::ranges::max(alpha) / 2](float value) { return value < half; }));
    const bool isFlat = std::ranges::min(luma) == std::ranges::max(luma);
    if (isFlat || clear >= leastClearShare * static_cast<double>(alpha.size()))
        return alpha;
    return luma;
}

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

/// The background is the side of the level that most of the image's rim is on.
SubjectField subjectField(const Image& image) {
    const std::vector<float> plane = telltalePlane(image);
    const float level = separatingLevel(plane);
    const std::size_t width = image.width;
    const std::size_t height = image.height;
    const auto vote = [&](std::size_t index) { return plane[index] > level ? 1 : -1; };
    std::ptrdiff_t brightRim = 0;
    for (std::size_t x = 0; x < width; ++x)
        brightRim += vote(x) + vote((height - 1) * width + x);
    for (std::size_t y = 0; y < height; ++y)
        brightRim += vote(y * width) + vote(y * width + width - 1);

    SubjectField field{image.width + 2, std::vector((width + 2) * (height + 2), std::nanf(""))};
    for (std::size_t y = 0; y < height; ++y)
        for (std::size_t x = 0; x < width; ++x)
            field.values[(y + 1) * field.width + x + 1] =
                (plane[y * width + x] - level) * (brightRim > 0 ? -1.0F : 1.0F);
    return field;
}

/// Walks clockwise round the region whose top edge lies above sample (x, y), by marching squares,
/// and marks the top edges that it passes.
std::vector<Point> walkOutline(const SubjectField& field, int x, int y, std::vector<bool>& walked) {
    const std::array start{x, y, 0, -1};
    int outX = 0; // from the sample inside to its neighbour outside
    int outY = -1;
    std::vector<Point> outline;
    do {
        if (outY == -1)
            walked[static_cast<std::size_t>(y) * field.width + x] = true;
        const double inside = field.at(x, y);
        double share = inside / (inside - field.at(x + outX, y + outY));
        share = std::isfinite(share) ? share : 0.5;
        outline.emplace_back(x - 0.5 + share * outX, y - 0.5 + share * outY);

        const int aheadX = -outY;
        const int aheadY = outX;
        if (field.at(x + aheadX + outX, y + aheadY + outY) > 0) {
            x += aheadX + std::exchange(outX, -aheadX);
            y += aheadY + std::exchange(outY, -aheadY);
        } else if (field.at(x + aheadX, y + aheadY) > 0) {
            x += aheadX;
            y += aheadY;
        } else {
            outX = aheadX;
            outY = aheadY;
        }
    } while (std::array{x, y, outX, outY} != start);
    return outline;
}

bool surrounds(std::span<const Point> outline, Point point) {
    bool inside = false;
    Point from = outline.back() - point;
    for (const Point vertex : outline) {
        const Point to = vertex - point;
        if ((from.imag() > 0) != (to.imag() > 0) && (cross(from, to) > 0) == (to.imag() > 0))
            inside = !inside;
        from = to;
    }
    return inside;
}

} // namespace

Strokes traceSilhouette(const Image& image, const Progress& progress) {
    constexpr double speckShare = 0.02; // of the largest outline's area
    const SubjectField field = subjectField(image);
    std::vector<bool> walked(field.values.size());
    std::vector<std::pair<double, std::vector<Point>>> outlines;
    double largest = 0;
    for (int y = 1; y <= image.height; ++y) {
        progress.report(static_cast<double>(y) / image.height);
        for (int x = 1; x <= image.width; ++x) {
            const bool isTopEdge = field.at(x, y) > 0 && !(field.at(x, y - 1) > 0);
            if (!isTopEdge || walked[static_cast<std::size_t>(y) * field.width + x])
                continue;
            std::vector<Point> outline = walkOutline(field, x, y, walked);
            // A hole is walked the other way round, so its area is negative.
            const double area = enclosureOf(outline).area;
            largest = std::max(largest, area);
            if (area > speckShare * largest)
                outlines.emplace_back(area, std::move(outline));
        }
    }
    std::ranges::stable_sort(outlines,
                             [](const auto& a, const auto& b) { return a.first > b.first; });

    Strokes traced;
    for (const auto& [area, outline] : outlines) {
        const Point start = outline.front();
        const auto holdsIt = [&](const Stroke& outer) { return surrounds(outer.points, start); };
        if (area > speckShare * largest && std::ranges::none_of(traced.strokes, holdsIt))
            traced.strokes.push_back({.points = withoutRepeats(outline), .closed = true});
    }
    if (traced.strokes.empty())
        throw Error("nothing in the image stands out from its background");
    return traced;
}

} // namespace phasor
