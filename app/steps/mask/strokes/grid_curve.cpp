#include "app/steps/mask/strokes/grid_curve.h"

#include <Eigen/Core>

#include <algorithm>

namespace phasor {
namespace {

/// How far a straight line may stray from the curve, as a share of the stroke's size.
constexpr double strayShare = 2.5e-4;

} // namespace

GridCurve::GridCurve(std::vector<Point> nodes, bool closed, std::span<const std::size_t> corners)
    : m_nodes(std::move(nodes)), m_closed(closed), m_cells(m_nodes.size() - (closed ? 0 : 1)),
      m_besideCorner(corners.empty() ? 0 : m_cells) {
    for (const std::size_t corner : corners)
        m_besideCorner[corner] = m_besideCorner[(corner + m_cells - 1) % m_cells] = true;
}

void GridCurve::pin(std::span<const Pin> pins, double bandwidth) {
    const std::size_t count = m_nodes.size();
    const auto ease = [&](const Pin& from, int side, std::size_t span) {
        const double periods = bandwidth * static_cast<double>(span) / m_cells;
        const double reach = static_cast<double>(span) / std::max(periods, 1.0);
        // Between pins less than a period apart, the ease straightens into a plain slope.
        const double straightness = std::max(0.0, 1 - periods);
        std::size_t index = from.node;
        for (double step = 1; step < reach; ++step) {
            index = (index + count + side) % count;
            const double left = 1 - step / reach;
            m_nodes[index] += from.offset * left * std::lerp(left * left, 1.0, straightness);
        }
    };
    for (std::size_t i = 0; i < pins.size(); ++i) {
        const std::size_t node = pins[i].node;
        const std::size_t before = pins[(i + pins.size() - 1) % pins.size()].node;
        const std::size_t after = pins[(i + 1) % pins.size()].node;
        m_nodes[node] += pins[i].offset;
        ease(pins[i], -1, m_closed || i > 0 ? (node + count - 1 - before) % count + 1 : node);
        ease(pins[i], 1,
             m_closed || i + 1 < pins.size() ? (after + count - 1 - node) % count + 1
                                             : m_cells - node);
    }
}

Point GridCurve::neighbour(std::ptrdiff_t index) const {
    const auto count = static_cast<std::ptrdiff_t>(m_nodes.size());
    if (index >= 0 && index < count)
        return m_nodes[index];
    if (m_closed)
        return m_nodes[(index + count) % count];
    const std::ptrdiff_t inward = index < 0 ? 1 : -1;
    return 3.0 * (m_nodes[index + inward] - m_nodes[index + 2 * inward]) +
           m_nodes[index + 3 * inward];
}

inline GridCurve::Sample GridCurve::at(double position) const {
    const auto cell =
        std::min(static_cast<std::ptrdiff_t>(position), static_cast<std::ptrdiff_t>(m_cells) - 1);
    const double t = position - static_cast<double>(cell);
    std::array<Point, 4> atEnd;
    const Point* nodes = atEnd.data();
    if (cell > 0 && cell + 2 < std::ssize(m_nodes))
        nodes = &m_nodes[cell - 1];
    else
        atEnd = {neighbour(cell - 1), m_nodes[cell], neighbour(cell + 1), neighbour(cell + 2)};

    // As pairs of doubles this is twice as fast as in std::complex, whose halves stall the loads.
    const Eigen::Map<const Eigen::Array<double, 2, 4>> nearby(
        reinterpret_cast<const double*>(nodes));
    const Eigen::Array2d bendFrom = nearby.col(0) - 2 * nearby.col(1) + nearby.col(2);
    const Eigen::Array2d bendTo = nearby.col(1) - 2 * nearby.col(2) + nearby.col(3);
    // The cubic through four nodes, unless a corner lies among them.
    const double bow =
        m_besideCorner.empty() || !m_besideCorner[cell] ? t * (1 - t) * (1.0 / 6) : 0;
    const Eigen::Array2d point = nearby.col(1) + (nearby.col(2) - nearby.col(1)) * t -
                                 (bendFrom * (2 - t) + bendTo * (1 + t)) * bow;
    return {position, {point.x(), point.y()}, (bendFrom + (bendTo - bendFrom) * t).square().sum()};
}

void GridCurve::subdivide(const Sample& from, const Sample& to, double tolerance,
                          std::vector<Sample>& added) const {
    const double span = to.position - from.position;
    constexpr double shortSpan = 6;
    const double bend = std::max(from.bend, to.bend);
    const double sag = span * span / 8;
    if (span < 0.5 || (span < shortSpan && bend * sag * sag < tolerance * tolerance))
        return;
    const int probes = span < shortSpan ? 2 : static_cast<int>(span / 2);
    for (int probe = 1; probe < probes; ++probe) {
        const Point point = at(from.position + span * probe / probes).point;
        if (distanceToSegment(point, from.point, to.point) > tolerance) {
            const Sample middle = at(from.position + span / 2);
            subdivide(from, middle, tolerance, added);
            added.push_back(middle);
            subdivide(middle, to, tolerance, added);
            return;
        }
    }
}

Stroke GridCurve::toStroke(const Stroke& source, const StrokePath& path) const {
    const std::size_t count = source.points.size();
    const bool hasPressure = source.pressure.size() == count;
    const bool hasTime = source.time.size() == count;
    Stroke result{.closed = m_closed,
                  .drawing = source.drawing,
                  .look = source.look,
                  .labels = source.labels,
                  .outline = source.outline};
    result.points.reserve(2 * count);
    const auto append = [&](Point point, std::size_t index, double share) {
        if (share != 0 || std::ranges::binary_search(source.added, index))
            result.added.push_back(result.points.size());
        result.points.push_back(point);
        if (hasPressure)
            result.pressure.push_back(
                std::lerp(source.pressure[index], source.pressure[(index + 1) % count], share));
        if (hasTime)
            result.time.push_back(
                std::lerp(source.time[index], source.time[std::min(index + 1, count - 1)], share));
    };

    std::vector<Sample> added;
    Sample from = at(0);
    for (std::size_t i = 0; i < count; ++i) {
        append(from.point, i, 0);
        const double knot = i + 1 < count ? path.knots[path.vertexOf[i + 1]] : 1;
        Sample to = at(knot * static_cast<double>(m_cells));
        if (m_closed && knot == 1)
            to.point = result.points.front();
        added.clear();
        subdivide(from, to, strayShare * path.size, added);
        for (const Sample& sample : added)
            append(sample.point, i,
                   (sample.position - from.position) / (to.position - from.position));
        from = to;
    }
    return result;
}

} // namespace phasor
