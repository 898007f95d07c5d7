#include "app/formats/strokes/svg_path.h"

#include "app/data/error.h"
#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/data/polyline.h"
#include "app/formats/text/encoding.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <numbers>

namespace phasor {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

/// Gathers one subpath at a time as lines and cubic curves, and flattens it when it ends.
class SubpathBuilder {
public:
    SubpathBuilder(const QTransform& transform, std::vector<Stroke>& strokes,
                   std::size_t& pointCount)
        : m_transform(transform), m_strokes(strokes), m_pointCount(pointCount) {}

    Point position() const { return m_position; }
    bool isDrawing() const { return !m_curves.empty(); }
    std::size_t strokeCount() const { return m_strokes.size(); }

    void moveTo(Point point) {
        finish(false);
        m_start = m_position = point;
    }

    void lineTo(Point end) {
        curveTo(mix(m_position, end, 1.0 / 3), mix(m_position, end, 2.0 / 3), end);
    }

    void curveTo(Point first, Point second, Point end) {
        m_curves.push_back({placed(m_position), placed(first), placed(second), placed(end)});
        m_position = end;
    }

    /// Follows the SVG specification's conversion from end points to a centre.
    void arcTo(Point radii, double rotation, bool large, bool sweeps, Point end) {
        if (end == m_position)
            return;
        const Point turn = std::polar(1.0, rotation * radiansPerDegree);
        const Point half = (m_position - end) / 2.0 / turn;
        // Scaled so that the ellipse is the unit circle; radii that cannot reach are enlarged.
        Point from(half.real() / std::abs(radii.real()), half.imag() / std::abs(radii.imag()));
        const double reach = std::abs(from);
        if (!(reach > 1e-12 && reach < 1e100)) {
            lineTo(end);
            return;
        }
        const double growth = std::max(reach, 1.0);
        from /= growth;
        const Point centre = from * Point(0, large == sweeps ? 1 : -1) *
                             std::sqrt(std::max(0.0, 1 / std::norm(from) - 1));
        double angle = std::arg((-from - centre) / (from - centre));
        if ((angle > 0) != sweeps)
            angle += (sweeps ? 2 : -2) * std::numbers::pi;
        const Point middle = mix(m_position, end, 0.5);
        const auto onEllipse = [&](Point unit) {
            unit = (unit + centre) * growth;
            return middle + turn * Point(unit.real() * std::abs(radii.real()),
                                         unit.imag() * std::abs(radii.imag()));
        };
        const int pieces = static_cast<int>(std::abs(angle) / (40 * radiansPerDegree)) + 1;
        const Point handle(1, 4.0 / 3 * std::tan(angle / pieces / 4));
        Point at = from - centre;
        for (int piece = 1; piece <= pieces; ++piece) {
            const Point next = at * std::polar(1.0, angle / pieces);
            curveTo(onEllipse(at * handle), onEllipse(next * std::conj(handle)),
                    piece == pieces ? end : onEllipse(next));
            at = next;
        }
    }

    void finish(bool closes) {
        m_position = closes ? m_start : m_position;
        if (m_curves.empty())
            return;
        Bounds bounds;
        for (const Curve& curve : m_curves)
            bounds.add(Bounds::of(curve));
        Stroke stroke{.points = {m_curves[0][0]}};
        for (const Curve& curve : m_curves)
            flatten(curve, 3e-5 * bounds.diagonal(), stroke.points);
        const bool returns =
            stroke.points.size() > 3 &&
            distance(stroke.points.back(), stroke.points.front()) <= 1e-6 * bounds.diagonal();
        if (returns)
            stroke.points.pop_back();
        stroke.closed = (closes || returns) && stroke.points.size() > 2;
        m_strokes.push_back(std::move(stroke));
        m_curves.clear();
    }

private:
    using Curve = std::array<Point, 4>;

    Point placed(Point point) const {
        const QPointF mapped = m_transform.map(QPointF(point.real(), point.imag()));
        return {mapped.x(), mapped.y()};
    }

    void flatten(const Curve& curve, double tolerance, std::vector<Point>& points) {
        const double bend = std::max(std::abs(curve[0] - 2.0 * curve[1] + curve[2]),
                                     std::abs(curve[1] - 2.0 * curve[2] + curve[3]));
        const double wanted = std::ceil(std::sqrt(0.75 * bend / tolerance));
        const int pieces = wanted > 1 && wanted < 1000 ? static_cast<int>(wanted) : 1;
        checkPointCount(static_cast<double>(m_pointCount += pieces));
        for (int piece = 1; piece < pieces; ++piece) {
            const double t = static_cast<double>(piece) / pieces;
            const double s = 1 - t;
            points.push_back(s * s * (s * curve[0] + 3 * t * curve[1]) +
                             t * t * (3 * s * curve[2] + t * curve[3]));
        }
        points.push_back(curve[3]);
    }

    const QTransform& m_transform;
    std::vector<Stroke>& m_strokes;
    std::size_t& m_pointCount;
    std::vector<Curve> m_curves;
    Point m_start;
    Point m_position;
};

struct PathError : Error {
    using Error::Error;
};

class PathParser {
public:
    PathParser(const QString& data, SubpathBuilder& path, std::vector<SvgSubpath>* subpaths)
        : m_in(data), m_path(path), m_subpaths(subpaths) {}

    void parse() {
        for (char command = 0; m_in.peek() != 0;) {
            const std::string_view before = m_in.rest();
            if (const char letter = m_in.take("MmLlHhVvCcSsQqTtAaZz"))
                command = letter;
            else if (command == 0 || (command | 0x20) == 'z')
                fail();
            else if ((command | 0x20) == 'm')
                command = command == 'M' ? 'L' : 'l';
            m_origin = command >= 'a' ? m_path.position() : Point();
            const Point from = m_path.position();
            const bool reopens = m_previous == 'z' && (command | 0x20) != 'm';
            follow(static_cast<char>(command | 0x20));
            if (m_subpaths != nullptr)
                record(command, before.substr(0, before.size() - m_in.rest().size()),
                       reopens ? std::optional(from) : std::nullopt);
        }
        m_path.finish(false);
    }

private:
    /// `reopened` is where a subpath starts with no move of its own.
    void record(char command, std::string_view text, std::optional<Point> reopened) {
        const bool moves = (command | 0x20) == 'm';
        if (moves || reopened || m_subpaths->empty()) {
            const Point start = moves ? m_path.position() : reopened.value_or(Point());
            m_subpaths->push_back(
                {('M' + roundedNumber(start.real(), 12) + ',' + roundedNumber(start.imag(), 12))
                     .toLatin1()});
            m_isAfterMove = true;
        }
        if (moves)
            return;
        SvgSubpath& subpath = m_subpaths->back();
        subpath.data += std::exchange(m_isAfterMove, false) && text.front() != command
                            ? QByteArray(1, command)
                            : QByteArray(" ");
        subpath.data += QByteArrayView(text);
        if ((command | 0x20) != 'z' && m_path.isDrawing())
            subpath.stroke = static_cast<int>(m_path.strokeCount());
    }

    [[noreturn]] void fail() const {
        throw PathError(
            m_in.rest().empty()
                ? Text::tr("the path data ends in the middle of a command")
                : Text::tr("the path data is not valid at '%1'", excerptOf(m_in.rest())));
    }

    double number() {
        const auto value = m_in.number();
        if (!value)
            fail();
        return *value;
    }

    Point pair() {
        const double x = number();
        return {x, number()};
    }

    Point point() { return m_origin + pair(); }

    bool flag() {
        const char digit = m_in.take("01");
        if (digit == 0)
            fail();
        return digit == '1';
    }

    /// The last curve's control point mirrored, if that curve was of the same family.
    Point smoothControl(std::string_view family) const {
        const bool continues = family.find(m_previous) != std::string_view::npos;
        return continues ? 2.0 * m_path.position() - m_control : m_path.position();
    }

    void follow(char command) {
        const Point from = m_path.position();
        if (command == 'm') {
            m_path.moveTo(point());
        } else if (command == 'l') {
            m_path.lineTo(point());
        } else if (command == 'h') {
            m_path.lineTo({m_origin.real() + number(), from.imag()});
        } else if (command == 'v') {
            m_path.lineTo({from.real(), m_origin.imag() + number()});
        } else if (command == 'c' || command == 's') {
            const Point first = command == 'c' ? point() : smoothControl("cs");
            m_control = point();
            m_path.curveTo(first, m_control, point());
        } else if (command == 'q' || command == 't') {
            m_control = command == 'q' ? point() : smoothControl("qt");
            const Point end = point();
            m_path.curveTo(mix(from, m_control, 2.0 / 3), mix(end, m_control, 2.0 / 3), end);
        } else if (command == 'a') {
            const Point radii = pair();
            const double rotation = number();
            const bool large = flag();
            const bool sweeps = flag();
            m_path.arcTo(radii, rotation, large, sweeps, point());
        } else {
            m_path.finish(true);
        }
        m_previous = command;
    }

    NumberScanner m_in;
    SubpathBuilder& m_path;
    std::vector<SvgSubpath>* m_subpaths;
    bool m_isAfterMove = false;
    Point m_origin;
    Point m_control;
    char m_previous = 'm';
};

std::optional<QTransform> namedTransform(const QString& name, const std::vector<double>& v) {
    const std::size_t count = v.size();
    if (name == "matrix" && count == 6)
        return QTransform(v[0], v[1], v[2], v[3], v[4], v[5]);
    if (name == "translate" && (count == 1 || count == 2))
        return QTransform(1, 0, 0, 1, v[0], count == 2 ? v[1] : 0);
    if (name == "scale" && (count == 1 || count == 2))
        return QTransform(v[0], 0, 0, v.back(), 0, 0);
    if (name == "rotate" && count == 1)
        return QTransform().rotate(v[0]);
    if (name == "rotate" && count == 3)
        return QTransform().translate(v[1], v[2]).rotate(v[0]).translate(-v[1], -v[2]);
    if (name == "skewX" && count == 1)
        return QTransform(1, 0, std::tan(v[0] * radiansPerDegree), 1, 0, 0);
    if (name == "skewY" && count == 1)
        return QTransform(1, std::tan(v[0] * radiansPerDegree), 0, 1, 0, 0);
    return std::nullopt;
}

} // namespace

QString appendSvgPath(const QString& data, const QTransform& transform,
                      std::vector<Stroke>& strokes, std::size_t& pointCount,
                      std::vector<SvgSubpath>* subpaths) {
    SubpathBuilder path(transform, strokes, pointCount);
    try {
        PathParser(data, path, subpaths).parse();
    } catch (const PathError& error) {
        path.finish(false);
        return messageOf(error);
    }
    return {};
}

QTransform parseSvgTransform(const QString& text) {
    static const QRegularExpression cssUnits("px|deg");
    QTransform whole;
    for (const QString& part : text.split(')')) {
        const QString name = part.section('(', 0, 0).remove(',').trimmed();
        if (name.isEmpty() || name == "none")
            continue;
        NumberScanner in(part.section('(', 1).remove(cssUnits));
        std::vector<double> values;
        while (const auto value = in.number())
            values.push_back(*value);
        const auto step = namedTransform(name, values);
        if (!step || in.peek() != 0)
            throw Error("the transform '%1)' is not valid", part.simplified().left(60));
        whole = *step * whole;
    }
    return whole;
}

} // namespace phasor
