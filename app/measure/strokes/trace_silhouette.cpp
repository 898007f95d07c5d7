#include "app/measure/strokes/trace_silhouette.h"

#include "app/data/polyline.h"
#include "app/data/units.h"
#include "app/measure/strokes/subject_field.h"
#include "app/steps/mask/strokes/stroke_smoother.h"

#include <algorithm>
#include <utility>

namespace phasor {
namespace {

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

/// A hard edge can only be met half-way between two pixels. Its stairs are smoothed as noise is,
/// and a soft edge's ripple over a few pixels.
Stroke withoutStairs(const Stroke& outline, Job& job) {
    const bool isHard = std::ranges::all_of(outline.points, [](Point point) {
        return std::abs(std::remainder(point.real() + point.imag(), 0.5)) < 1e-4;
    });
    const Recipe recipe{
        .steps = {{Band{.high = {std::min(5.0, polylineLength(outline.points, true) / 16), "px"},
                        .automatic = isHard}}},
        .strokes = {.keepCorners = true, .order = StrokeSettings::Order::ArcLength}};
    Job quiet(job.device, {job.isCancelled});
    Stroke smooth = StrokeSmoother({&outline, 1}, recipe, quiet).apply(recipe, quiet).front();
    smooth.added.clear();
    return smooth;
}

/// Areas are in pixels.
bool isSpeck(double area, double largest) {
    return area <= std::max(0.001 * largest, std::min(0.02 * largest, 100.0));
}

/// In millimetres, unless it is of a microscope. Screens' usual resolutions say nothing of a
/// subject.
void putToScale(Strokes& traced, const PixelSize& pixel) {
    const double millimetres = 1e3 * sizeIn("m", pixel.unit);
    const double dpi = 25.4 / (pixel.x * millimetres);
    if (millimetres == 0 || dpi < 2 || std::abs(dpi - 72) < 0.5 || std::abs(dpi - 96) < 0.5)
        return;
    const double factor = millimetres >= 1 ? millimetres : 1;
    traced.unit = millimetres >= 1 ? "mm" : pixel.unit;
    for (Stroke& stroke : traced.strokes)
        for (Point& point : stroke.points)
            point = {point.real() * pixel.x * factor, point.imag() * pixel.y * factor};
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

Strokes traceSilhouette(const Image& image, Job& job, const TraceSettings& settings, double* used) {
    const SubjectField field = SubjectField::of(image, settings.threshold, job);
    if (used != nullptr)
        *used = field.threshold;
    std::vector<bool> walked(field.values.size());
    std::vector<std::pair<double, std::vector<Point>>> outlines;
    double largest = 0;
    for (int y = 1; y <= image.height; ++y) {
        job.report(static_cast<double>(y) / image.height);
        for (int x = 1; x <= image.width; ++x) {
            const bool isTopEdge = field.at(x, y) > 0 && !(field.at(x, y - 1) > 0);
            if (!isTopEdge || walked[static_cast<std::size_t>(y) * field.width + x])
                continue;
            std::vector<Point> outline = walkOutline(field, x, y, walked);
            // A hole is walked the other way round, so its area is negative.
            const double area = enclosureOf(outline).area;
            largest = std::max(largest, area);
            if (!isSpeck(area, largest))
                outlines.emplace_back(area, std::move(outline));
        }
    }
    std::ranges::stable_sort(outlines,
                             [](const auto& a, const auto& b) { return a.first > b.first; });

    Strokes traced;
    for (const auto& [area, outline] : outlines) {
        const Point start = outline.front();
        const auto holdsIt = [&](const Stroke& outer) { return surrounds(outer.points, start); };
        if (!isSpeck(area, largest) && std::ranges::none_of(traced.strokes, holdsIt))
            traced.strokes.push_back({.points = withoutRepeats(outline), .closed = true});
    }
    if (traced.strokes.empty())
        throw Error("nothing in the image stands out from its background");

    const auto isCutOff = [&](const Stroke& stroke) {
        const Bounds bounds = Bounds::of(stroke.points);
        return std::min({bounds.low.real(), bounds.low.imag(), image.width - bounds.high.real(),
                         image.height - bounds.high.imag()}) < 0.01;
    };
    if (const auto count = std::ranges::count_if(traced.strokes, isCutOff); count > 0)
        job.warn("outlines that reach the picture's edge, and may be cut off: %1", count);
    for (Stroke& stroke : traced.strokes)
        stroke = withoutStairs(stroke, job);
    if (image.pixelSize && !settings.inPixels)
        putToScale(traced, *image.pixelSize);
    return traced;
}

void appendTraced(Strokes& all, Strokes more, const QString& name) {
    if (!all.strokes.empty() && all.unit != more.unit)
        throw Error("%1 is measured in %2, and the pictures before it in %3. Give all a pixel "
                    "size, or trace in pixels",
                    name, more.unitName(), all.unitName());
    const int drawing = all.strokes.empty() ? 0 : all.strokes.back().drawing + 1;
    all.unit = more.unit;
    all.labelNames = QStringList{"picture"};
    for (Stroke& stroke : more.strokes) {
        stroke.drawing = drawing;
        stroke.labels = QStringList{name};
        all.strokes.push_back(std::move(stroke));
    }
}

} // namespace phasor
