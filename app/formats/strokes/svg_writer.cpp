#include "app/formats/strokes/ink.h"
#include "app/formats/text/text_reader.h"

#include <algorithm>
#include <numeric>

namespace phasor {
namespace {

/// A cubic Bézier segment, or a straight line, from the end of the one before.
struct BezierSegment {
    Point control1;
    Point control2;
    Point end;
    bool straight = false;
};

struct Cubic {
    Point p0, p1, p2, p3;

    Point at(double t) const {
        const double s = 1 - t;
        return s * s * (s * p0 + 3 * t * p1) + t * t * (3 * s * p2 + t * p3);
    }
    Point slope(double t) const {
        return 3.0 * mix(mix(p1 - p0, p2 - p1, t), mix(p2 - p1, p3 - p2, t), t);
    }
};

Point unitVector(Point vector) {
    const double length = std::abs(vector);
    return length > 0 ? vector / length : Point();
}

/// Handles along the unit vectors `leaving` and `arriving`, which both point into the curve.
Cubic fitHandles(std::span<const Point> points, std::span<const double> times, Point leaving,
                 Point arriving, double length) {
    const Cubic bare{points.front(), points.front(), points.back(), points.back()};
    double aa = 0, ab = 0, bb = 0, ar = 0, br = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double t = times[i];
        const Point a = leaving * (3 * t * (1 - t) * (1 - t));
        const Point b = arriving * (3 * t * t * (1 - t));
        const Point rest = points[i] - bare.at(t);
        aa += dot(a, a);
        ab += dot(a, b);
        bb += dot(b, b);
        ar += dot(a, rest);
        br += dot(b, rest);
    }
    double first = (ar * bb - br * ab) / (aa * bb - ab * ab);
    double second = (br * aa - ar * ab) / (aa * bb - ab * ab);
    if (!(first > 0 && second > 0 && first < length && second < length))
        first = second = length / 3;
    return {bare.p0, bare.p0 + first * leaving, bare.p3 + second * arriving, bare.p3};
}

struct WorstMiss {
    double distance = 0;
    std::size_t index = 0;
};

/// Looks between the points too, where a curve through all of them could still bulge.
WorstMiss worstMiss(const Cubic& cubic, std::span<const Point> points,
                    std::span<const double> times) {
    WorstMiss worst;
    for (std::size_t i = 1; i < points.size(); ++i) {
        double miss = distance(cubic.at(times[i]), points[i]);
        for (const double share : {0.25, 0.5, 0.75})
            miss =
                std::max(miss, distanceToSegment(cubic.at(std::lerp(times[i - 1], times[i], share)),
                                                 points[i - 1], points[i]));
        if (miss > worst.distance)
            worst = {miss, i};
    }
    return worst;
}

bool isStraight(std::span<const Point> points, double tolerance) {
    return std::ranges::all_of(points, [&](Point point) {
        return distanceToSegment(point, points.front(), points.back()) <= tolerance;
    });
}

/// The direction at the middle one of three points, of the parabola through them.
Point tangentAt(Point before, Point point, Point after) {
    return unitVector(unitVector(point - before) * distance(point, after) +
                      unitVector(after - point) * distance(point, before));
}

void fitRun(std::span<const Point> points, Point leaving, Point arriving, double tolerance,
            std::vector<BezierSegment>& segments, const Progress& progress) {
    progress.checkCancelled();
    if (points.size() == 2 || isStraight(points, tolerance / 4)) {
        segments.push_back({.end = points.back(), .straight = true});
        return;
    }
    std::vector<double> times(points.size());
    for (std::size_t i = 1; i < points.size(); ++i)
        times[i] = times[i - 1] + distance(points[i], points[i - 1]);
    const double length = times.back();
    for (double& time : times)
        time /= length;

    WorstMiss worst;
    for (int round = 0; round < 16 && worst.distance < 30 * tolerance; ++round) {
        const Cubic cubic = fitHandles(points, times, leaving, arriving, length);
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const Point slope = cubic.slope(times[i]);
            const double step = dot(points[i] - cubic.at(times[i]), slope) / dot(slope, slope);
            times[i] = std::clamp(times[i] + (std::isfinite(step) ? step : 0), times[i - 1], 1.0);
        }
        worst = worstMiss(cubic, points, times);
        if (worst.distance <= tolerance) {
            segments.push_back({cubic.p1, cubic.p2, cubic.p3});
            return;
        }
    }
    // Splitting well inside the run bounds the depth of the recursion.
    const std::size_t margin = std::max<std::size_t>(points.size() / 5, 1);
    const std::size_t split = std::clamp(worst.index, margin, points.size() - 1 - margin);
    const Point tangent = tangentAt(points[split - 1], points[split], points[split + 1]);
    fitRun(points.first(split + 1), leaving, -tangent, tolerance, segments, progress);
    fitRun(points.subspan(split), tangent, arriving, tolerance, segments, progress);
}

/// A sharp turn, or one between sides so long that a curve through it would stray from them.
bool isPolylineCorner(Point before, Point point, Point after, double tolerance) {
    const double turn = std::abs(std::arg((after - point) * std::conj(point - before)));
    const double longer = std::max(distance(point, before), distance(point, after));
    return turn > 0.8 || turn * longer > 16 * tolerance;
}

/// The direction in which a run leaves `end`, allowing for its bend.
Point endTangent(Point end, Point next, Point afterNext) {
    const Point chord = unitVector(next - end);
    return unitVector(chord * chord * std::conj(tangentAt(end, next, afterNext)));
}

/// Few segments that lead from the first of `points` to the last, within `tolerance` of the
/// polyline. They join smoothly except at the polyline's corners.
std::vector<BezierSegment> fitBeziers(std::span<const Point> points, double tolerance,
                                      const Progress& progress) {
    const std::vector<Point> all = withoutRepeats(points);
    std::vector<BezierSegment> segments;
    std::size_t first = 0;
    for (std::size_t last = 1; last < all.size(); ++last) {
        if (last + 1 < all.size() &&
            !isPolylineCorner(all[last - 1], all[last], all[last + 1], tolerance))
            continue;
        const auto run = std::span(all).subspan(first, last + 1 - first);
        if (run.size() == 2)
            segments.push_back({.end = run.back(), .straight = true});
        else
            fitRun(run, endTangent(run[0], run[1], run[2]),
                   endTangent(all[last], all[last - 1], all[last - 2]), tolerance, segments,
                   progress);
        first = last;
    }
    return segments;
}

/// Prints numbers with the decimals that a drawing of one size needs.
class SvgNumbers {
public:
    explicit SvgNumbers(double size)
        : m_decimals(std::max(0, static_cast<int>(std::ceil(-std::log10(1e-4 * size))))) {}

    QByteArray operator()(double value) const {
        QByteArray text = QByteArray::number(value, 'f', m_decimals);
        while (text.contains('.') && (text.endsWith('0') || text.endsWith('.')))
            text.chop(1);
        return text == "-0" ? QByteArray("0") : text;
    }
    QByteArray operator()(Point point) const {
        return (*this)(point.real()) + ' ' + (*this)(point.imag());
    }

private:
    int m_decimals;
};

QByteArray svgPathData(const Stroke& stroke, double tolerance, const SvgNumbers& print,
                       const Progress& progress) {
    std::vector<Point> points = stroke.points;
    if (stroke.closed)
        points.push_back(points.front());
    std::vector<BezierSegment> segments = fitBeziers(points, tolerance, progress);
    // A line of no length shows as a dot, thanks to its round caps.
    if (segments.empty())
        segments.push_back({.end = points.front(), .straight = true});
    else if (stroke.closed && segments.back().straight)
        segments.pop_back();

    QByteArray data = 'M' + print(points.front());
    for (const BezierSegment& segment : segments) {
        if (segment.straight)
            data += 'L';
        else
            data += 'C' + print(segment.control1) + ' ' + print(segment.control2) + ' ';
        data += print(segment.end);
    }
    return stroke.closed ? data + 'Z' : data;
}

QByteArray strokesSvg(const Strokes& strokes, const Progress& progress) {
    const Bounds bounds = Bounds::of(strokes);
    const double extent = std::max(bounds.extent().real(), bounds.extent().imag());
    const double size = extent > 0 ? extent : 100;
    const SvgNumbers print(size);
    const double width = size / 300;
    const Point box = bounds.extent() + Point(0.08, 0.08) * size;
    const Point pixels = box * (800 / std::max(box.real(), box.imag()));

    QByteArray svg = R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" +
                     SvgNumbers(800)(pixels.real()) + R"(" height=")" +
                     SvgNumbers(800)(pixels.imag()) + R"(" viewBox=")" +
                     print(bounds.centre() - box / 2.0) + ' ' + print(box) + "\">\n" +
                     R"(<g fill="none" stroke="#000" stroke-width=")" + print(width) +
                     R"(" stroke-linecap="round" stroke-linejoin="round">)" + '\n';
    for (std::size_t i = 0; i < strokes.strokes.size(); ++i) {
        progress.report(static_cast<double>(i) / static_cast<double>(strokes.strokes.size()));
        const Stroke& stroke = strokes.strokes[i];
        if (stroke.points.empty())
            continue;
        // What is left of the 0.1% covers the rounding of the numbers.
        svg += R"(<path d=")" + svgPathData(stroke, 8e-4 * size, print, progress) + '"';
        if (!stroke.pressure.empty()) {
            const double mean =
                std::accumulate(stroke.pressure.begin(), stroke.pressure.end(), 0.0) /
                static_cast<double>(stroke.pressure.size());
            svg += R"( stroke-width=")" + print(width * inkWidth(mean)) + '"';
        }
        svg += "/>\n";
    }
    return svg + "</g>\n</svg>\n";
}

void writeStrokesSvg(const Strokes& strokes, const Output& output, Progress& progress) {
    writeFileAtomically(output.path, strokesSvg(strokes, progress));
}

} // namespace

extern const Format svgFormat{
    PHASOR_LABEL("SVG drawing"), "svg",    ForStrokes,
    claimText<TextKind::Svg>,    readText, writing<Strokes, writeStrokesSvg>};

} // namespace phasor
