#include "app/report/figure/marks.h"

#include "app/report/colour_map.h"

#include <algorithm>

namespace phasor {
namespace {

/// Gathers the parts of a path that lie within a rectangle.
class ClippedPath {
public:
    explicit ClippedPath(const QRectF& area) : m_area(area.adjusted(-0.01, -0.01, 0.01, 0.01)) {}

    void lift() { m_pen.reset(); }

    void lineTo(const QPointF& point) {
        const QPointF from = m_pen.value_or(point);
        const QPointF delta = point - from;
        double enter = 0;
        double leave = 1;
        const auto cut = [&](double start, double change, double low, double high) {
            if (change == 0) {
                leave = start < low || start > high ? -1 : leave;
                return;
            }
            const double atLow = (low - start) / change;
            const double atHigh = (high - start) / change;
            enter = std::max(enter, std::min(atLow, atHigh));
            leave = std::min(leave, std::max(atLow, atHigh));
        };
        cut(from.x(), delta.x(), m_area.left(), m_area.right());
        cut(from.y(), delta.y(), m_area.top(), m_area.bottom());
        if (enter <= leave) {
            if (!m_pen || enter > 0 || lines.empty())
                lines.push_back(QPolygonF({from + enter * delta}));
            if (!delta.isNull())
                lines.back() << from + leave * delta;
        }
        m_pen = point;
    }

    std::vector<QPolygonF> lines;

private:
    QRectF m_area;
    std::optional<QPointF> m_pen;
};

/// The points seen so far in one column of dots.
struct DotColumn {
    double index;
    QPointF first, top, bottom, last;
    bool topCameFirst = true;

    void add(const QPointF& point) {
        if (point.y() < top.y()) {
            top = point;
            topCameFirst = false;
        } else if (point.y() > bottom.y()) {
            bottom = point;
            topCameFirst = true;
        }
        last = point;
    }

    void drawOn(ClippedPath& path) const {
        for (const QPointF& point :
             {first, topCameFirst ? top : bottom, topCameFirst ? bottom : top, last})
            path.lineTo(point);
    }
};

using CellRange = std::pair<int, int>;

/// For each of `dots` along an axis, the half-open range of the picture's cells that it shows.
std::vector<CellRange> cellsOfDots(const Scale& scale, double first, double last, int cells,
                                   double pageStart, double pageLength, int dots) {
    std::vector<CellRange> ranges(dots, {cells, 0});
    const auto edge = [&](int cell) {
        const double value = std::lerp(first, last, static_cast<double>(cell) / cells);
        // On a logarithmic axis, what is below zero lies beyond the same end as zero.
        const double place = scale.map(std::isnan(scale.map(value)) ? 0 : value);
        const double dot = (place - pageStart) / pageLength * dots;
        return std::isnan(dot) ? -1.0 : std::clamp(dot, -1.0, dots + 1.0);
    };
    for (int cell = 0; cell < cells; ++cell) {
        const double low = std::min(edge(cell), edge(cell + 1));
        const double high = std::max(edge(cell), edge(cell + 1));
        int begin = static_cast<int>(std::ceil(low - 0.5));
        int end = static_cast<int>(std::ceil(high - 0.5));
        if (begin == end) { // A cell that covers no dot's centre goes to the dot it lies in.
            begin = static_cast<int>(std::floor((low + high) / 2));
            end = begin + 1;
        }
        for (int dot = std::max(begin, 0); dot < std::min(end, dots); ++dot)
            ranges[dot] = {std::min(ranges[dot].first, cell), cell + 1};
    }
    return ranges;
}

/// The least, the mean and the greatest of a picture's `values` under one dot.
std::array<double, 3> summaryOf(std::span<const float> values, int width, const CellRange& columns,
                                const CellRange& rows) {
    Extent extent;
    double sum = 0;
    for (int row = rows.first; row < rows.second; ++row)
        for (int column = columns.first; column < columns.second; ++column) {
            const double value = values[static_cast<std::size_t>(row) * width + column];
            extent = {std::min(extent.low, value), std::max(extent.high, value)};
            sum += value;
        }
    return {extent.low, sum / (rows.second - rows.first) / (columns.second - columns.first),
            extent.high};
}

double combinedValue(const FigurePicture& picture, const CellRange& columns,
                     const CellRange& rows) {
    const auto [low, mean, high] = summaryOf(picture.values, picture.width, columns, rows);
    if (!picture.keepPeaks)
        return mean;
    return picture.isSigned && -low > high ? low : high;
}

QRgb veiled(QRgb colour, const FigurePicture& picture, const CellRange& columns,
            const CellRange& rows) {
    if (picture.gains.empty())
        return colour;
    const double hidden =
        maskVeil[3] *
        (1 - std::clamp(summaryOf(picture.gains, picture.width, columns, rows)[1], 0.0, 1.0));
    const auto mixed = [&](int own, double veil) {
        return qRound(std::lerp(own, 255 * veil, hidden));
    };
    return qRgb(mixed(qRed(colour), maskVeil[0]), mixed(qGreen(colour), maskVeil[1]),
                mixed(qBlue(colour), maskVeil[2]));
}

} // namespace

std::vector<QPolygonF> curveLines(const FigureCurve& curve, const Scale& x, const Scale& y,
                                  const QRectF& area, double dotsPerUnit) {
    constexpr double farOff = 1e9; // Where zero lies on a logarithmic axis.
    ClippedPath path(area);
    std::optional<DotColumn> column;
    for (std::size_t i = 0; i < pointCount(curve); ++i) {
        const QPointF point(x.map(xOf(curve, i)), std::clamp(y.map(curve.y[i]), -farOff, farOff));
        const bool isBreak = !std::isfinite(point.x()) || std::isnan(point.y());
        const double index = std::floor(point.x() * dotsPerUnit);
        if (column && !isBreak && column->index == index) {
            column->add(point);
            continue;
        }
        if (column)
            column->drawOn(path);
        column.reset();
        if (isBreak)
            path.lift();
        else
            column = DotColumn{index, point, point, point, point};
    }
    if (column)
        column->drawOn(path);
    return std::move(path.lines);
}

QImage pictureDots(const FigurePicture& picture, const Scale& x, const Scale& y, Scale colour,
                   const QRectF& area, const QSize& dots) {
    const auto columns = cellsOfDots(x, picture.xFirst, picture.xLast, picture.width, area.left(),
                                     area.width(), dots.width());
    const auto rows = cellsOfDots(y, picture.yFirst, picture.yLast, picture.height, area.top(),
                                  area.height(), dots.height());
    const ColourMap& map = colourMap(picture.colourMap);
    colour.place(0, 1);
    QImage image(dots, QImage::Format_RGB32);
    for (int row = 0; row < dots.height(); ++row) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(row));
        for (int column = 0; column < dots.width(); ++column) {
            const bool covered = rows[row].first < rows[row].second &&
                                 columns[column].first < columns[column].second;
            line[column] =
                covered
                    ? veiled(map.at(colour.map(combinedValue(picture, columns[column], rows[row]))),
                             picture, columns[column], rows[row])
                    : qRgb(255, 255, 255);
        }
    }
    return image;
}

} // namespace phasor
