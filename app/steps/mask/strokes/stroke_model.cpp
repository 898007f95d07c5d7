#include "app/steps/mask/strokes/stroke_model.h"

#include "app/steps/mask/signal/linear_filter.h"
#include "app/steps/mask/strokes/grid_curve.h"
#include "app/steps/mask/strokes/stroke_path.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace phasor {
namespace {

/// A power of two, so that any number of strokes needs only a few plans.
std::size_t gridLength(const StrokePath& path) {
    // An outline's corners fall anywhere between nodes, and need a finer grid than a pen's samples.
    const std::size_t least = path.followsPen() ? 128 : 1024;
    return std::bit_ceil(std::max(least, 2 * path.segments()));
}

} // namespace

StrokeModel::StrokeModel(const Stroke& source, const StrokeSettings& settings, Border border,
                         const Progress& progress)
    : m_source(&source), m_path(StrokePath::of(source, settings)),
      m_plain(border == Border::Periodic), m_length(polylineLength(source.points, m_path.closed)) {
    if (source.points.empty())
        return;
    m_origin = source.points.front();
    if (m_plain) {
        m_rowLength = source.points.size();
        m_path.order = StrokeSettings::Order::Samples;
        m_path.size = m_path.size > 0 ? m_path.size : 1;
        return;
    }
    if (m_path.segments() < (m_path.closed ? 3 : 2))
        return;
    m_rowLength = gridLength(m_path);
    m_chord = m_path.vertices.back() - m_path.vertices.front();
    if (m_path.closed && enclosesSimply(source.points))
        m_enclosure = enclosureOf(source.points);
    if (settings.keepCorners) {
        m_corners = alignCorners(m_path, findCorners(m_path, progress), cells());
        const std::vector<Point> nodes = m_path.sample(m_rowLength, cells());
        for (const std::size_t corner : m_corners)
            m_cornerPoints.push_back(nodes[corner]);
    }
    m_trend = Trend(m_rowLength, !m_path.closed, m_corners);
}

// Rows are single precision, so they hold only what is left of a stroke of size 1 at the origin.
void StrokeModel::writeRow(Row row) const {
    if (row.empty())
        return;
    const std::vector<Point> nodes =
        m_plain ? m_source->points : m_path.sample(m_rowLength, cells());
    const Point slope = m_plain ? Point() : m_chord / static_cast<double>(cells());
    for (std::size_t i = 0; i < row.size(); ++i)
        row[i] = (nodes[i] - m_origin - slope * static_cast<double>(i)) / m_path.size;
}

// The cut-off with the least estimated error: the power that it removes, plus a price for every
// harmonic that it keeps. Twice a harmonic's noise would be the unbiased price, but that often
// reaches for a chance peak far above the signal.
void StrokeModel::findNoiseEdge(ConstRow spectrum, const Progress& progress) {
    constexpr double priceInNoise = 4;
    if (spectrum.size() < 4 || m_path.noise() == 0)
        return;
    // Above a pen's Nyquist frequency lie only the facets between its samples.
    const std::size_t highest = std::clamp<std::size_t>(
        m_path.followsPen() ? m_path.segments() * 2 / 5 : m_rowLength, 1, m_rowLength / 2);
    std::vector<std::size_t> cutoffs;
    for (std::size_t cutoff = 1; cutoff < highest; cutoff += 1 + cutoff / 16)
        cutoffs.push_back(cutoff);
    cutoffs.push_back(highest);

    const double jitter = m_path.noise() / m_path.size * static_cast<double>(m_rowLength);
    const double noise = 2 * jitter * jitter / std::max<double>(m_path.segments(), 1);
    const auto errorsOf = [&](const Trend& trend, const Progress& own) {
        std::vector<double> errors = trend.powerAbove(spectrum, cutoffs, own);
        for (std::size_t i = 0; i < cutoffs.size(); ++i)
            errors[i] += priceInNoise * noise * 2 * static_cast<double>(cutoffs[i]);
        return errors;
    };
    std::vector<double> errors = errorsOf(m_trend, progress);
    // Jitter can make a bend look like a corner, so corners have a price too: that of their size
    // and their place. A pen's are not asked to pay, as its pause there hides them from the
    // spectrum.
    if (!m_corners.empty() && m_path.followsPen() && m_path.tremor == 0) {
        Trend plain(m_rowLength, !m_path.closed, {});
        std::vector<double> without = errorsOf(plain, Progress{progress.isCancelled});
        if (std::ranges::min(without) <
            std::ranges::min(errors) +
                priceInNoise * noise * 2 * static_cast<double>(m_corners.size())) {
            m_corners.clear();
            m_cornerPoints.clear();
            m_trend = std::move(plain);
            errors = std::move(without);
        }
    }
    m_edge.lastClear = cutoffs[std::ranges::min_element(errors) - errors.begin()];
}

bool StrokeModel::keepsArea(std::span<const double> gains) const {
    return m_enclosure && gains[0] == 1 && gains[1] >= gains.back();
}

StrokeGain StrokeModel::gainOf(const Recipe& recipe) const {
    const bool isSampled = m_path.followsPen() && !m_plain;
    return {recipe, sampling(), m_edge,
            isSampled ? static_cast<double>(m_path.segments()) : INFINITY};
}

bool StrokeModel::needsContinuing(const Recipe& recipe) const {
    return m_rowLength > 0 && !m_path.closed && !m_plain && m_corners.empty() &&
           std::isfinite(gainOf(recipe).narrowestBand());
}

void StrokeModel::filterContinued(const Recipe& recipe, Row row, Job& job) const {
    const StrokeGain gain = gainOf(recipe);
    const auto perStroke = static_cast<double>(cells());
    const double margin = perStroke * std::clamp(12 / gain.narrowestBand(), 0.5, 8.0);
    writeRow(row);
    for (const int axis : {0, 1}) {
        std::vector<float> values(row.size());
        for (std::size_t i = 0; i < row.size(); ++i)
            values[i] = axis == 0 ? row[i].real() : row[i].imag();
        // Every filter leaves the stroke where it lies.
        const auto mean = static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0) /
                                             static_cast<double>(values.size()));
        filterSamples(
            values, [&](double cycles) { return gain(cycles * perStroke); }, margin, job);
        for (std::size_t i = 0; i < row.size(); ++i) {
            const float value = values[i] + static_cast<float>(1 - gain(0)) * mean;
            axis == 0 ? row[i].real(value) : row[i].imag(value);
        }
    }
}

std::vector<double> StrokeModel::gains(const Recipe& recipe) const {
    if (m_rowLength == 0)
        return {};
    std::vector<double> gains = gainOf(recipe).upTo(m_rowLength / 2);
    if (std::ranges::all_of(gains, [](double gain) { return gain > 1 - 1e-9; }))
        return {};
    if (keepsArea(gains)) {
        // The loop will be scaled back to its area, so only the gains relative to its first
        // harmonic matter, and that one is never lost.
        const double first = std::exchange(gains[1], 1);
        for (double& gain : std::span(gains).subspan(2))
            gain = first > 0 ? std::min(gain / first, 1.0) : gain;
    }
    return gains;
}

void StrokeModel::mask(ConstRow spectrum, std::span<const double> gains, Row masked,
                       const Progress& progress) const {
    if (gains.empty())
        return;
    m_trend.mask(spectrum, gains, masked, progress);
    if (m_plain)
        masked[0] *= static_cast<float>(gains[0]);
}

Stroke StrokeModel::rebuild(ConstRow row, std::span<const double> gains,
                            StrokeSettings::Ends ends) const {
    if (gains.empty() || m_plain) {
        Stroke result = *m_source;
        result.closed = m_path.closed;
        for (std::size_t i = 0; i < row.size() && !gains.empty(); ++i)
            result.points[i] = Point(row[i]) * m_path.size + gains[0] * m_origin;
        return result;
    }

    // A high-pass takes the slope out about the chord's middle, and leaves the stroke in place.
    const Point start = m_origin + m_chord * (1 - gains[0]) / 2.0;
    const Point slope = m_chord * gains[0] / static_cast<double>(cells());
    std::vector<Point> nodes(row.size());
    for (std::size_t i = 0; i < row.size(); ++i)
        nodes[i] = start + slope * static_cast<double>(i) + Point(row[i]) * m_path.size;
    GridCurve curve(std::move(nodes), m_path.closed, m_corners);

    const bool pinsEnds = !m_path.closed && ends == StrokeSettings::Ends::Pinned;
    std::vector<GridCurve::Pin> pins;
    if (pinsEnds)
        pins.push_back({0, m_source->points.front() - curve.node(0)});
    for (std::size_t i = 0; i < m_corners.size() && gains[0] == 1; ++i) {
        // A corner's own sample is as noisy as any, so it only draws the curve to within reach.
        const Point offset = m_cornerPoints[i] - curve.node(m_corners[i]);
        const double excess =
            std::abs(offset) - std::max({2 * m_path.jitter, m_path.tremor / 2, 2 * m_path.wobble});
        pins.push_back({m_corners[i], excess > 0 ? offset * (excess / std::abs(offset)) : Point()});
    }
    if (pinsEnds)
        pins.push_back({cells(), m_source->points.back() - curve.node(cells())});
    curve.pin(pins, passBandwidth(gains));

    Stroke result = curve.toStroke(*m_source, m_path);
    if (pinsEnds) {
        result.points.front() = m_source->points.front();
        result.points.back() = m_source->points.back();
    }
    if (keepsArea(gains))
        restoreArea(result.points);
    return result;
}

void StrokeModel::restoreArea(std::vector<Point>& points) const {
    const Enclosure now = enclosureOf(points);
    const double ratio = m_enclosure->area / now.area;
    // A thin, bent loop can smooth into a sliver or turn inside out; no scale would mend that.
    if (!(ratio > 0) || std::sqrt(ratio) * Bounds::of(points).diagonal() > 2 * m_path.size)
        return;
    const double scale = std::sqrt(ratio);
    for (Point& point : points)
        point = m_enclosure->centroid + (point - now.centroid) * scale;
}

StrokeSpectrum StrokeModel::describe(ConstRow spectrum, const Recipe& recipe,
                                     const Progress& progress) const {
    const double samples = std::max<double>(m_path.segments(), 1);
    StrokeSpectrum shown{.gains = gains(recipe),
                         .noiseFloor = m_path.noise() * std::sqrt(2 / samples),
                         .edge = m_edge,
                         .length = m_length,
                         .points = m_source->points.size(),
                         .order = m_path.order,
                         .closed = m_path.closed,
                         .corners = m_cornerPoints};
    if (spectrum.size() < 3) {
        shown.gains.clear();
        return shown;
    }
    const std::size_t length = spectrum.size();
    const std::size_t highest =
        std::min((length - 1) / 2, m_path.followsPen() ? m_path.segments() / 2 + 1 : length / 4);
    const auto centredRadii = [&](ConstRow row) {
        std::vector<double> radii(2 * highest + 1);
        const double scale = m_path.size / static_cast<double>(length);
        for (std::size_t k = 1; k <= highest; ++k) {
            radii[highest + k] = std::abs(row[k]) * scale;
            radii[highest - k] = std::abs(row[length - k]) * scale;
        }
        return radii;
    };
    std::vector<RowBatch::Value> masked(spectrum.begin(), spectrum.end());
    mask(spectrum, shown.gains, masked, progress);
    shown.magnitudes = centredRadii(spectrum);
    shown.results = centredRadii(masked);
    shown.gains.resize(highest + 1, 1);
    return shown;
}

MovingAverage StrokeModel::movingAverage(std::span<const double> gains) const {
    if (gains.empty() || m_path.segments() < 2)
        return {rebuild({}, {}, {}), 0};
    const double passed = 2 * std::inner_product(gains.begin(), gains.end(), gains.begin(), 0.0) -
                          gains[0] * gains[0];
    const double window = 1 / std::max(passed, 1.0);

    const std::size_t count = gridLength(m_path);
    std::vector<Point> nodes = m_path.sample(count, m_path.closed ? count : count - 1);
    // Running sums over three laps, each node standing for a cell around it.
    std::vector<Point> sums(3 * count + 1);
    for (std::size_t i = 0; i < 3 * count; ++i)
        sums[i + 1] = sums[i] + (nodes[i % count] - m_origin);
    const auto sumTo = [&](double position) {
        const auto index = static_cast<std::size_t>(position);
        return mix(sums[index], sums[index + 1], position - static_cast<double>(index));
    };
    const auto lap = static_cast<double>(count);
    for (std::size_t i = 0; i < count; ++i) {
        const double middle = lap + static_cast<double>(i) + 0.5;
        const double from = std::max(middle - window * lap / 2, m_path.closed ? 0 : lap);
        const double to = std::min(middle + window * lap / 2, (m_path.closed ? 3 : 2) * lap);
        nodes[i] = m_origin + (sumTo(to) - sumTo(from)) / (to - from);
    }
    return {GridCurve(std::move(nodes), m_path.closed).toStroke(*m_source, m_path), window};
}

} // namespace phasor
