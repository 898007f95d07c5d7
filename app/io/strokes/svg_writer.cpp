#include "app/io/strokes/svg_writer.h"

#include "app/io/atomic_file.h"
#include "app/io/strokes/bezier_fit.h"
#include "app/io/strokes/ink.h"

#include <algorithm>
#include <numeric>

namespace phasor {
namespace {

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

} // namespace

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

void writeStrokesSvg(const Strokes& strokes, const QString& path, Progress& progress) {
    writeFileAtomically(path, strokesSvg(strokes, progress));
}

} // namespace phasor
