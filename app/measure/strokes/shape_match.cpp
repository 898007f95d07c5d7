#include "app/measure/strokes/shape_match.h"

#include "app/data/polyline.h"
#include "app/measure/signal/fitting.h"
#include "app/measure/strokes/fourier_series.h"

#include <numbers>

namespace phasor {
namespace {

using Series = Descriptor::Series;

Series normalised(const FourierSeries& series) {
    Series own = Series::Map(series.coefficients.data());
    own[Descriptor::harmonics] = 0;
    return own.normalized();
}

/// At the rotation that brings them nearest, where `overlap` is their inner product.
double distanceFor(const Series& a, const Series& b, double overlap) {
    return std::sqrt(std::max(0.0, a.squaredNorm() + b.squaredNorm() - 2 * overlap));
}

double bestOverlap(const Series& a, const Series& b) {
    constexpr int starts = 4 * Descriptor::harmonics;
    const Series products = a.conjugate().cwiseProduct(b);
    const auto overlapAt = [&](double start) {
        const Point turn = std::polar(1.0, 2 * std::numbers::pi * start / starts);
        Point sum;
        for (const Point product : products)
            sum = sum * turn + product;
        return std::abs(sum);
    };
    Eigen::Index best = 0;
    Eigen::ArrayXd::LinSpaced(starts, 0, starts - 1).unaryExpr(overlapAt).maxCoeff(&best);
    return overlapAt(
        maximise(static_cast<double>(best - 1), static_cast<double>(best + 1), overlapAt));
}

} // namespace

double Descriptor::distanceTo(const Descriptor& other) const {
    constexpr double widestGap = 0.1; // of a stroke that may be meant as a loop
    // A bracket drawn backwards is its partner turned round, so direction has to cost something.
    constexpr double reversalCost = 0.4;
    Series backwards = other.retraced;
    for (Eigen::Index k = (harmonics + 1) % 2; k < backwards.size(); k += 2)
        backwards[k] = -backwards[k];
    const auto distanceOf = [&](const Series& own) {
        return distanceFor(retraced, own, std::abs(retraced.dot(own)));
    };
    const double asDrawn =
        std::min(distanceOf(other.retraced), distanceOf(backwards) + reversalCost);
    if (std::min(gap, other.gap) > 0 || gap + other.gap > widestGap)
        return asDrawn;
    const double asLoops = distanceFor(
        loop, other.loop,
        std::max(bestOverlap(loop, other.loop), bestOverlap(loop, other.loop.reverse())));
    return gap + other.gap == 0 ? asLoops : std::min(asDrawn, asLoops + gap + other.gap);
}

std::vector<Descriptor> describeShapes(std::span<const Stroke> strokes, Job& job) {
    std::vector<Stroke> opened;
    opened.reserve(strokes.size());
    for (const Stroke& stroke : strokes)
        if (Stroke& own = opened.emplace_back(Stroke{stroke.points}); stroke.closed)
            own.points.push_back(stroke.points.front());
    const auto loops = fourierSeries(strokes, Descriptor::harmonics, OpenStrokes::Chord, job);
    const auto lines = fourierSeries(opened, Descriptor::harmonics, OpenStrokes::Retrace, job);
    std::vector<Descriptor> descriptors(strokes.size());
    for (std::size_t i = 0; i < strokes.size(); ++i)
        if (const double outline = polylineLength(strokes[i].points, true); outline > 0)
            descriptors[i] = {normalised(lines[i]), normalised(loops[i]),
                              distance(opened[i].points.front(), opened[i].points.back()) /
                                  outline};
    return descriptors;
}

std::vector<ShapeMatch> rankShapes(const Descriptor& query,
                                   std::span<const Descriptor> candidates) {
    std::vector<ShapeMatch> matches(candidates.size());
    parallelForEach(candidates.size(), 256, [&](std::size_t i) {
        matches[i] = {i, query.distanceTo(candidates[i])};
    });
    std::ranges::stable_sort(matches, {}, &ShapeMatch::distance);
    return matches;
}

} // namespace phasor
