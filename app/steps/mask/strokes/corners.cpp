#include "app/steps/mask/strokes/jitter.h"
#include "app/steps/mask/strokes/stroke_path.h"

#include <algorithm>
#include <numbers>

namespace phasor {
namespace {

constexpr double degree = std::numbers::pi / 180;
/// Each corner adds an unknown to a least-squares fit that is repeated at every drag.
constexpr std::size_t mostCorners = 120;

/// A place `radius` away from a vertex, and how many vertices along the path it lies.
struct Arm {
    Point direction;
    std::size_t steps;
};

std::optional<Arm> armOf(const StrokePath& path, std::size_t vertex, int side, double radius) {
    const auto count = static_cast<std::ptrdiff_t>(path.segments());
    const std::ptrdiff_t stride = 1 + count / 2000;
    const Point centre = path.vertices[vertex];
    Point inside = centre;
    for (std::ptrdiff_t steps = 1; steps < count; steps += stride) {
        std::ptrdiff_t index = static_cast<std::ptrdiff_t>(vertex) + side * steps;
        if (path.closed)
            index = (index + count) % count;
        else if (index < 0 || index > count)
            break;
        const Point point = path.vertices[index];
        const double farther = distance(point, centre);
        if (farther >= radius) {
            const double nearer = distance(inside, centre);
            return Arm{mix(inside, point, (radius - nearer) / (farther - nearer)) - centre,
                       static_cast<std::size_t>(steps)};
        }
        inside = point;
    }
    return {};
}

struct Turn {
    std::size_t vertex = 0;
    double angle = 0;
    std::size_t stepsBack = 0;
    std::size_t stepsAhead = 0;
};

Turn turnAt(const StrokePath& path, std::size_t vertex, double radius) {
    const auto back = armOf(path, vertex, -1, radius);
    const auto ahead = armOf(path, vertex, 1, radius);
    if (!back || !ahead)
        return {vertex};
    const double angle = std::atan2(cross(-back->direction, ahead->direction),
                                    dot(-back->direction, ahead->direction));
    return {vertex, std::abs(angle), back->steps, ahead->steps};
}

/// How many times further the path lies from a parabola than from a V, where it has points enough.
/// Noise makes a tight bend turn as a corner does, but this still tells them apart.
std::optional<double> pointedness(const StrokePath& path, std::size_t vertex, double radius) {
    const auto back = armOf(path, vertex, -1, radius);
    const auto ahead = armOf(path, vertex, 1, radius);
    if (!back || !ahead || back->steps + ahead->steps < 12)
        return {};
    const Point chord = ahead->direction - back->direction;
    if (std::abs(chord) < 0.7 * radius)
        return {};
    const auto count = static_cast<Eigen::Index>(back->steps + ahead->steps - 1);
    Eigen::ArrayXcd points(count);
    for (Eigen::Index i = 0; i < count; ++i) {
        const std::size_t index =
            (vertex + path.segments() + 1 + i - back->steps) % path.segments();
        points[i] = (path.vertices[index] - path.vertices[vertex]) / chord;
    }
    const auto missOf = [&](const Eigen::ArrayXd& shape) {
        return missesFromFit(points, shape).matrix().norm();
    };
    const double parabola = missOf(points.real().square());
    // The vertex is as noisy as any, so the V's point may lie to either side of it.
    const double slack = std::max(path.jitter, path.wobble) / std::abs(chord);
    const auto missOfV = [&](double tip) { return missOf((points.real() - tip).abs()); };
    return parabola / std::min({missOfV(-slack), missOfV(0), missOfV(slack)});
}

/// Whether `other` lies within the arms of `turn`.
bool overshadows(const StrokePath& path, const Turn& turn, std::size_t other) {
    // A pen takes a bend in two or three samples, and only the sharpest of them is its corner.
    const std::size_t slack = path.followsPen() ? 1 : 0;
    const std::size_t period = path.segments() * (path.closed ? 1 : 3);
    return (other + period - turn.vertex) % period < turn.stepsAhead + slack ||
           (turn.vertex + period - other) % period < turn.stepsBack + slack;
}

} // namespace

std::vector<std::size_t> findCorners(const StrokePath& path, const Progress& progress) {
    const double radius =
        std::clamp(std::max({12 * path.jitter, 5 * path.tremor, 12 * path.wobble}),
                   (path.followsPen() ? 0.03 : 0.004) * path.size, 0.1 * path.size);
    const double sharp =
        (path.followsPen() || std::max(path.jitter, path.wobble) > 0.001 * path.size ? 55 : 30) *
        degree;
    // Under plain jitter a blunter corner counts too, if it is clearly one.
    const double bluntest = path.tremor == 0 && path.wobble == 0 ? 30 * degree : sharp;
    std::vector<Turn> turns;
    for (std::size_t vertex = path.closed ? 0 : 1; vertex < path.segments(); ++vertex) {
        if (vertex % 1024 == 0)
            progress.report(static_cast<double>(vertex) / static_cast<double>(path.segments()));
        const Turn turn = turnAt(path, vertex, radius);
        if (turn.angle < bluntest ||
            (turn.angle < sharp && pointedness(path, vertex, 2.5 * radius).value_or(0) < 1.3))
            continue;
        // Arms twice as long see a bend turn twice as far, a corner as far, and jitter less.
        const Turn wide = turnAt(path, vertex, 2 * radius);
        const bool isJitter = wide.stepsBack > 0 ? wide.angle < 0.6 * sharp : path.wobble > 0;
        if (turn.angle > 0.65 * wide.angle && !isJitter)
            turns.push_back(turn);
    }
    std::ranges::stable_sort(turns, [](const Turn& a, const Turn& b) { return a.angle > b.angle; });

    std::vector<std::size_t> corners;
    for (const Turn& turn : turns) {
        const auto isNear = [&](std::size_t corner) { return overshadows(path, turn, corner); };
        if (corners.size() < mostCorners && std::ranges::none_of(corners, isNear))
            corners.push_back(turn.vertex);
    }
    if (path.noise() > 0)
        std::erase_if(corners, [&](std::size_t corner) {
            return pointedness(path, corner, 1.5 * radius).value_or(1) < 1;
        });
    std::ranges::sort(corners);
    return corners;
}

std::vector<std::size_t> alignCorners(StrokePath& path, std::span<const std::size_t> corners,
                                      std::size_t cells) {
    std::vector<std::size_t> nodes;
    std::size_t fromVertex = 0;
    std::size_t fromNode = 0;
    double fromKnot = 0;
    const auto stretchTo = [&](std::size_t vertex, std::size_t node) {
        const double knot = path.knots[vertex];
        for (std::size_t i = fromVertex + 1; i <= vertex; ++i) {
            const double share = (path.knots[i] - fromKnot) / (knot - fromKnot);
            path.knots[i] = (fromNode + share * (node - fromNode)) / cells;
        }
        fromVertex = vertex;
        fromNode = node;
        fromKnot = knot;
    };
    for (const std::size_t corner : corners) {
        const auto node = static_cast<std::size_t>(std::lround(path.knots[corner] * cells));
        if (corner == 0 || (node > fromNode && node < cells)) {
            stretchTo(corner, node);
            nodes.push_back(node);
        }
    }
    stretchTo(path.segments(), cells);
    return nodes;
}

} // namespace phasor
