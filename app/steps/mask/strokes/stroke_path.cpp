#include "app/steps/mask/strokes/stroke_path.h"

#include "app/data/quantile.h"
#include "app/steps/mask/strokes/jitter.h"
#include "app/steps/mask/strokes/shake.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace phasor {
namespace {

using Order = StrokeSettings::Order;

StrokePath distinctVertices(std::span<const Point> points, bool closed) {
    StrokePath path;
    path.closed = closed;
    path.size = Bounds::of(points).diagonal();
    const double samePlace = 1e-9 * path.size;
    path.vertices.reserve(points.size() + 1);
    path.vertexOf.reserve(points.size());
    for (const Point point : points) {
        if (path.vertices.empty() || distance(point, path.vertices.back()) > samePlace)
            path.vertices.push_back(point);
        path.vertexOf.push_back(path.vertices.size() - 1);
    }
    if (closed && path.vertices.size() > 1) {
        if (distance(path.vertices.back(), path.vertices.front()) <= samePlace)
            path.vertices.pop_back();
        path.vertices.push_back(path.vertices.front());
    }
    return path;
}

std::vector<double> stepLengths(std::span<const Point> vertices) {
    std::vector<double> steps;
    steps.reserve(vertices.size());
    for (std::size_t i = 1; i < vertices.size(); ++i)
        steps.push_back(distance(vertices[i], vertices[i - 1]));
    return steps;
}

void setKnots(StrokePath& path, const std::vector<double>& steps) {
    path.knots.assign(path.vertices.size(), 0);
    if (steps.empty())
        return;
    std::partial_sum(steps.begin(), steps.end(), path.knots.begin() + 1);
    const double total = path.knots.back();
    for (double& knot : path.knots)
        knot /= total;
}

/// A pen reports time or pressure, or else the same place over and over while it rests.
bool cameFromPen(const Stroke& stroke) {
    const auto& points = stroke.points;
    std::size_t rests = 0;
    for (std::size_t i = 2; i < points.size(); ++i)
        rests += points[i] == points[i - 1] && points[i] == points[i - 2] ? 1 : 0;
    return !stroke.time.empty() || !stroke.pressure.empty() || rests >= 8;
}

/// A pen or an instrument leaves many short steps of restless length. A designed outline has few
/// steps, or regular ones, or long straight sides among short steps.
bool wasSampled(const Stroke& stroke, const std::vector<double>& steps) {
    if (steps.size() < 5)
        return false;
    const double length = std::accumulate(steps.begin(), steps.end(), 0.0);
    const double longest = *std::ranges::max_element(steps);
    if (cameFromPen(stroke))
        return longest <= 0.5 * length;
    if (steps.size() < 20 || longest > 8 * length / steps.size() || longest > 0.2 * length)
        return false;
    std::vector<double> unrest;
    for (std::size_t i = 2; i < steps.size(); ++i)
        unrest.push_back(std::abs(steps[i] - 2 * steps[i - 1] + steps[i - 2]) / steps[i - 1]);
    return medianOf(std::move(unrest)) > 0.1;
}

bool hasCrowdedNodes(std::vector<double> steps) {
    const double longer = quantileOf(steps, 0.9);
    return longer > 8 * quantileOf(steps, 0.1);
}

/// Samples that were dropped, thinned or filled in are no clock: their steps leap in length.
bool hasErraticPace(const std::vector<double>& steps) {
    const auto count = static_cast<double>(steps.size());
    double leaps = 0;
    for (std::size_t i = 1; i < steps.size(); ++i)
        leaps += (steps[i] - steps[i - 1]) * (steps[i] - steps[i - 1]);
    return count >= 24 &&
           std::sqrt(leaps * count) > 1.1 * std::accumulate(steps.begin(), steps.end(), 0.0);
}

/// A pen that closes a loop runs on past its start. That tail is faded into the stroke's head, so
/// that the loop does not double back on itself.
void foldOvershoot(StrokePath& path, double usualStep) {
    std::vector<Point>& vertices = path.vertices;
    const std::size_t last = vertices.size() - 2;
    const double gap = distance(vertices[last], vertices[0]);
    std::size_t nearest = last;
    double reach = 0;
    for (std::size_t i = last; i > last * 2 / 3 && reach < 1.5 * gap; --i) {
        reach += distance(vertices[i], vertices[i - 1]);
        if (distance(vertices[i], vertices[0]) < distance(vertices[nearest], vertices[0]))
            nearest = i;
    }
    if (nearest == last || gap < 6 * path.jitter + 0.5 * usualStep)
        return;

    const auto tail = std::span(vertices).subspan(nearest, last + 1 - nearest);
    const double overlap = polylineLength(tail, false);
    constexpr std::size_t cells = 64;
    const std::vector<Point> along = StrokePath::alongArc(tail, false).sample(cells + 1, cells);
    double travelled = 0;
    for (std::size_t i = 0; i < nearest / 2 && travelled < overlap; ++i) {
        const double share = travelled / overlap;
        travelled += distance(vertices[i], vertices[i + 1]);
        vertices[i] = mix(along[std::lround(share * cells)], vertices[i], share);
    }
    vertices.resize(nearest + 1);
    for (std::size_t& vertex : path.vertexOf)
        vertex = std::min(vertex, nearest);
}

/// How many samples the pen would have taken to close the gap that it left.
double closingSamples(const StrokePath& path, const std::vector<double>& steps) {
    const std::size_t count = steps.size();
    const double nearby = (steps[0] + steps[1] + steps[count - 2] + steps[count - 3]) / 4;
    const double gap = steps.back() - 4 * path.jitter;
    const double samples = gap / std::max(nearby, 0.5 * medianOf(steps));
    // An exact curve's steps vary too.
    if (path.jitter == 0 && samples < 1.25)
        return 1;
    if (samples > 1)
        return std::clamp(samples, 1.0, 0.5 * count);

    // The last point is a step short of the first, or the first measured again. Noise can hide
    // which, so each is weighed by its likelihood.
    const std::size_t reach = std::clamp<std::size_t>(count / 50, 1, 8);
    const Point step = (path.vertices[reach] - path.vertices[count - reach]) / (2.0 * reach);
    const Point left = path.vertices[count] - path.vertices[count - 1];
    const double logOdds = dot(left - step / 2.0, step) / (2 * path.jitter * path.jitter);
    return std::max(0.05, 1 / (1 + std::exp(-logOdds)));
}

std::vector<double> timeSteps(const Stroke& stroke, const StrokePath& path) {
    std::vector<double> steps;
    double previous = stroke.time.front();
    for (std::size_t i = 1; i < stroke.time.size(); ++i)
        if (path.vertexOf[i] != path.vertexOf[i - 1])
            steps.push_back(stroke.time[i] - std::exchange(previous, stroke.time[i]));
    // In units of the usual step, with pauses shortened and repeated time stamps spread out.
    const double usual = medianOf(steps);
    for (double& step : steps)
        step = usual > 0 && std::isfinite(step) ? std::clamp(step / usual, 0.1, 10.0) : 1;
    steps.resize(path.segments(), 1);
    return steps;
}

} // namespace

StrokePath StrokePath::alongArc(std::span<const Point> points, bool closed) {
    StrokePath path = distinctVertices(points, closed);
    setKnots(path, stepLengths(path.vertices));
    return path;
}

StrokePath StrokePath::of(const Stroke& stroke, const StrokeSettings& settings) {
    StrokePath path = alongArc(stroke.points, settings.treatsAsClosed(stroke));
    if (path.segments() < 4)
        return path;
    const std::vector<double> lengths = stepLengths(path.vertices);

    // Nobody's hand leaves so few nodes in a drawing program.
    const bool isDesigned = stroke.outline >= 0 && path.segments() < 56;
    const bool isMeant = !cameFromPen(stroke) && (isDesigned || hasMeantDetail(path.vertices));
    const bool sampled = !isMeant && wasSampled(stroke, lengths);
    path.jitter = sampled   ? penJitter(path.vertices)
                  : isMeant ? 0
                            : outlineJitter(path.vertices, path.knots);
    // No eye sees so little, and an exact curve is better left exact.
    if (!cameFromPen(stroke) && path.jitter < 1e-4 * path.size)
        path.jitter = 0;
    // In a drawing, large misses and nodes that crowd together are ornament.
    if (stroke.outline >= 0 && (path.jitter > 0.008 * path.size || hasCrowdedNodes(lengths)))
        path.jitter = 0;
    if (isDesigned && settings.order == Order::Automatic)
        return path;
    const Shake ofLine = Shake::ofLine(path, cameFromPen(stroke));
    if (const Shake shake = ofLine.size > 0 ? ofLine : Shake::of(path);
        shake.size > 1.5 * path.jitter) {
        path.wobble = shake.size;
        path.shake = shake.size *
                     std::sqrt(std::max(1.0, static_cast<double>(path.segments()) / shake.cells));
    }
    const bool byHand = sampled && cameFromPen(stroke);

    path.order = settings.order;
    if (path.order == Order::Automatic)
        path.order =
            sampled && !(byHand && hasErraticPace(lengths)) ? Order::Samples : Order::ArcLength;
    if (path.order == Order::Time && stroke.time.size() != stroke.points.size())
        path.order = Order::Samples;
    if (byHand)
        path.tremor = handTremor(
            path.followsPen() ? path.vertices : path.sample(path.vertices.size(), path.segments()));
    if (!path.followsPen())
        return path;

    if (path.closed && sampled && path.segments() >= 12)
        foldOvershoot(path, medianOf(lengths));
    std::vector<double> steps =
        path.order == Order::Time ? timeSteps(stroke, path) : std::vector(path.segments(), 1.0);
    const bool leftGap = path.closed && path.vertexOf.back() < path.segments();
    if (leftGap)
        steps.back() = closingSamples(path, lengths);
    setKnots(path, steps);
    return path;
}

std::vector<Point> StrokePath::sample(std::size_t count, std::size_t cells) const {
    std::vector<Point> samples(count, vertices.empty() ? Point() : vertices.front());
    if (segments() == 0)
        return samples;
    std::size_t next = 1;
    for (std::size_t i = 1; i < count; ++i) {
        const double u = static_cast<double>(i) / cells;
        while (next < segments() && knots[next] < u)
            ++next;
        const double span = knots[next] - knots[next - 1];
        samples[i] =
            mix(vertices[next - 1], vertices[next], span > 0 ? (u - knots[next - 1]) / span : 1);
    }
    return samples;
}

} // namespace phasor
