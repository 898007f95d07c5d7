#include "app/measure/strokes/descriptors.h"

#include "app/data/polyline.h"
#include "app/measure/strokes/fourier_series.h"
#include "app/measure/strokes/trace_silhouette.h"

namespace phasor {
namespace {

Descriptor describeShape(const Stroke& stroke, const FourierSeries& series) {
    Descriptor descriptor;
    const double outline = polylineLength(stroke.points, true);
    double power = 0;
    double circulation = 0;
    for (int k = 1; k <= Descriptor::harmonics; ++k) {
        power += std::norm(series[k]) + std::norm(series[-k]);
        circulation += k * (std::norm(series[k]) - std::norm(series[-k]));
    }
    if (outline == 0 || power == 0)
        return descriptor;

    // Reversing a stroke swaps k and -k, so the sign of its area picks the direction. A figure of
    // eight has next to none; there the two directions are blended, and no small change flips them.
    constexpr double clearCirculation = 0.05;
    const double forward = 0.5 + std::clamp(circulation / power / clearCirculation, -1.0, 1.0) / 2;
    double squares = 0;
    for (std::size_t i = 0; i < descriptor.radii.size(); ++i) {
        const int k = Descriptor::harmonicAt(i);
        descriptor.radii[i] = std::lerp(std::abs(series[-k]), std::abs(series[k]), forward);
        squares += descriptor.radii[i] * descriptor.radii[i];
    }
    for (double& radius : descriptor.radii)
        radius /= std::sqrt(squares);
    if (!stroke.closed)
        descriptor.gap = distance(stroke.points.front(), stroke.points.back()) / outline;
    return descriptor;
}

} // namespace

double Descriptor::distanceTo(const Descriptor& other) const {
    double squares = (gap - other.gap) * (gap - other.gap);
    for (std::size_t i = 0; i < radii.size(); ++i)
        squares += (radii[i] - other.radii[i]) * (radii[i] - other.radii[i]);
    return std::sqrt(squares);
}

std::vector<Descriptor> describeShapes(std::span<const Stroke> strokes, Job& job) {
    const auto series = fourierSeries(strokes, Descriptor::harmonics, OpenStrokes::Chord, job);
    std::vector<Descriptor> descriptors;
    descriptors.reserve(strokes.size());
    for (std::size_t i = 0; i < strokes.size(); ++i)
        descriptors.push_back(describeShape(strokes[i], series[i]));
    return descriptors;
}

std::vector<ShapeMatch> rankShapes(const Descriptor& query,
                                   std::span<const Descriptor> candidates) {
    std::vector<ShapeMatch> matches;
    for (std::size_t i = 0; i < candidates.size(); ++i)
        matches.push_back({i, query.distanceTo(candidates[i])});
    std::ranges::stable_sort(
        matches, [](const ShapeMatch& a, const ShapeMatch& b) { return a.distance < b.distance; });
    return matches;
}

Report Descriptors::measure(const Subject& subject, Job& job) {
    const auto* image = std::get_if<Image>(subject.data.get());
    const auto shapes = std::make_shared<const std::vector<Descriptor>>(
        describeShapes(image != nullptr ? traceSilhouette(*image, job).strokes
                                        : std::get<Strokes>(*subject.data).strokes,
                       job));
    Table table{.rows = shapes->size()};
    table.columns.push_back({"stroke", [](std::size_t row) { return static_cast<double>(row); }});
    table.columns.push_back({"gap", [=](std::size_t row) { return (*shapes)[row].gap; }, true});
    for (std::size_t i = 0; i < Descriptor().radii.size(); ++i)
        table.columns.push_back({'h' + QString::number(Descriptor::harmonicAt(i)),
                                 [=](std::size_t row) { return (*shapes)[row].radii[i]; }, true});
    return {.table = [table] { return table; }};
}

} // namespace phasor
