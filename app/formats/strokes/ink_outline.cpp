#include "app/formats/strokes/ink.h"

#include <numbers>

namespace phasor {
namespace {

struct Nib {
    Point centre;
    double radius = 0;
};

/// Down one side, round the end, and back up the other.
Stroke outlineAround(std::span<const Nib> nibs) {
    constexpr int capSteps = 12;
    Stroke outline{.closed = true};
    for (const bool isBack : {false, true}) {
        const auto at = [&](std::size_t i) { return nibs[isBack ? nibs.size() - 1 - i : i]; };
        Point heading(isBack ? -1 : 1);
        for (std::size_t i = 0; i < nibs.size(); ++i) {
            const Point along = at(std::min(i + 1, nibs.size() - 1)).centre -
                                at(i - std::min<std::size_t>(i, 1)).centre;
            heading = along != Point() ? along / std::abs(along) : heading;
            outline.points.push_back(at(i).centre + heading * Point(0, -at(i).radius));
        }
        const Nib end = at(nibs.size() - 1);
        for (int step = 1; step < capSteps; ++step)
            outline.points.push_back(
                end.centre +
                heading * std::polar(end.radius, std::numbers::pi *
                                                     (static_cast<double>(step) / capSteps - 0.5)));
    }
    return outline;
}

} // namespace

bool variesInWidth(const Stroke& stroke) {
    return !stroke.pressure.empty() &&
           std::ranges::max(stroke.pressure) - std::ranges::min(stroke.pressure) > 0.02;
}

std::vector<Stroke> inkOutlines(const Stroke& stroke, double width) {
    std::vector<Nib> nibs;
    for (std::size_t i = 0, count = stroke.points.size(); i < count + (stroke.closed ? 1 : 0);
         ++i) {
        const Nib nib{stroke.points[i % count], width * inkWidth(stroke.pressure[i % count]) / 2};
        if (nibs.empty() || distance(nib.centre, nibs.back().centre) > nib.radius / 20)
            nibs.push_back(nib);
    }
    // Where the pen turns more tightly than it is wide, the inner side would cross itself. Round
    // ends that overlap take its place there.
    std::vector<Stroke> outlines;
    std::size_t first = 0;
    for (std::size_t i = 1; i + 1 < nibs.size(); ++i) {
        const Point before = nibs[i].centre - nibs[i - 1].centre;
        const Point after = nibs[i + 1].centre - nibs[i].centre;
        const double turn = std::abs(std::arg(after * std::conj(before)));
        if (turn > 0.6 ||
            (turn > 0.1 && turn * nibs[i].radius > std::min(std::abs(before), std::abs(after)))) {
            outlines.push_back(outlineAround(std::span(nibs).subspan(first, i + 1 - first)));
            first = i;
        }
    }
    outlines.push_back(outlineAround(std::span(nibs).subspan(first)));
    return outlines;
}

} // namespace phasor
