#include "app/formats/strokes/svg_writer.h"

#include "app/data/numbers.h"
#include "app/formats/format.h"
#include "app/formats/strokes/bezier_fit.h"
#include "app/formats/strokes/ink.h"
#include "app/formats/strokes/readers.h"
#include "app/formats/text/text_reader.h"
#include "app/report/atomic_file.h"

#include <QColor>
#include <QRegularExpression>
#include <numeric>

namespace phasor {
namespace {

QByteArray paintAttributes(const char* name, QRgb colour) {
    if (qAlpha(colour) == 0)
        return QByteArray(" ") + name + R"(="none")";
    const QString opacity =
        qAlpha(colour) < 255
            ? QString(R"( %1-opacity="%2")").arg(name, roundedNumber(qAlpha(colour) / 255.0, 3))
            : QString();
    return (QString(R"( %1="%2")").arg(name, QColor(colour).name()) + opacity).toLatin1();
}

QByteArray lookAttributes(const StrokeLook& look) {
    QByteArray text = paintAttributes("fill", look.fill) +
                      (look.evenOdd ? R"( fill-rule="evenodd")" : "") +
                      paintAttributes("stroke", look.line);
    if (qAlpha(look.line) == 0)
        return text;
    QStringList dashes;
    for (const double dash : look.dashes)
        dashes << roundedNumber(dash);
    text += R"( stroke-width=")" + roundedNumber(look.width).toLatin1() + '"';
    text += dashes.isEmpty() ? QByteArray()
                             : R"( stroke-dasharray=")" + dashes.join(' ').toLatin1() + '"';
    return look.round ? text + R"( stroke-linecap="round" stroke-linejoin="round")" : text;
}

QByteArray captionElement(const Caption& caption) {
    static const QRegularExpression notInXml(R"([\x00-\x1f\x{fffe}\x{ffff}])");
    const QTransform& place = caption.place;
    QStringList numbers;
    for (const double value : {place.m11(), place.m12(), place.m21(), place.m22()})
        numbers << roundedNumber(value / 16, 7);
    numbers << roundedNumber(place.dx(), 9) << roundedNumber(place.dy(), 9);
    return QString(
               R"svg(<text transform="matrix(%1)" font-size="16" text-anchor="%2"%3>%4</text>)svg")
               .arg(numbers.join(' '),
                    caption.anchor == 0   ? "start"
                    : caption.anchor == 1 ? "end"
                                          : "middle",
                    paintAttributes("fill", caption.colour),
                    QString(caption.text).replace(notInXml, " ").toHtmlEscaped())
               .toUtf8() +
           '\n';
}

void writeStrokesSvg(const Strokes& strokes, const Output& output, Progress& progress) {
    if (output.copiesOriginal() && strokes.page)
        rewriteSvg(strokes, output, progress);
    else
        writeFileAtomically(output.path, strokesSvg(strokes, progress));
}

Metadata describeSvg(const Input& input) {
    Metadata metadata;
    for (const auto& [tag, name] :
         {std::pair("<text", PHASOR_LABEL("text")), {"<image", PHASOR_LABEL("pictures")}})
        if (input.bytes().find(tag) != std::string_view::npos)
            metadata.others << Text::tr(name);
    return metadata;
}

} // namespace

QByteArray svgPathData(const Stroke& stroke, const Progress& progress) {
    std::vector<Point> points = stroke.points;
    const Point extent = Bounds::of(points).extent();
    const double size = extent != Point() ? std::max(extent.real(), extent.imag()) : 1;
    const SvgNumbers print(size);
    if (stroke.closed)
        points.push_back(points.front());
    // What is left of the 0.1% covers the rounding of the numbers.
    std::vector<BezierSegment> segments = fitBeziers(points, 8e-4 * size, progress);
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

QByteArray svgElements(std::span<const Stroke> strokes, double inkWidth, const Progress& progress) {
    QByteArray svg;
    for (std::size_t first = 0; first < strokes.size();) {
        progress.report(static_cast<double>(first) / static_cast<double>(strokes.size()));
        const auto shape = shapeFrom(strokes, first);
        first += shape.size();
        const Stroke& stroke = shape.front();
        StrokeLook look = stroke.look.value_or(StrokeLook{.width = inkWidth});
        std::vector<Stroke> outlines;
        if (variesInWidth(stroke)) {
            outlines = inkOutlines(stroke, look.width);
            look = {0, look.line};
        } else if (!stroke.pressure.empty()) {
            look.width *= phasor::inkWidth(stroke.pressure.front());
        }
        QByteArray data;
        for (const Stroke& part : outlines.empty() ? shape : outlines)
            data += part.points.empty() ? QByteArray() : svgPathData(part, progress);
        if (!data.isEmpty())
            svg += R"(<path d=")" + data + '"' + lookAttributes(look) + "/>\n";
    }
    return svg;
}

QByteArray strokesSvg(const Strokes& drawing, const Progress& progress) {
    const InkPage page(drawing);
    const SvgNumbers print(std::max(page.box.width(), page.box.height()));
    const double scale =
        drawing.unit.isEmpty() ? page.pixelsPerUnit : page.pixelsPerUnit * 25.4 / 96;
    const auto side = [&](double length) {
        return roundedNumber(length * scale, 6).toLatin1() + (drawing.unit.isEmpty() ? "" : "mm");
    };
    QByteArray svg = R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" + side(page.box.width()) +
                     R"(" height=")" + side(page.box.height()) + R"(" viewBox=")" +
                     print(Point(page.box.x(), page.box.y())) + ' ' +
                     print(Point(page.box.width(), page.box.height())) + "\">\n";
    const std::span<const Stroke> all = drawing.strokes;
    for (std::size_t first = 0, last = 0; first < all.size(); first = last) {
        while (last < all.size() && all[last].drawing == all[first].drawing)
            ++last;
        const Point offset = page.sheet.offsetOf(all[first].drawing);
        const auto count = static_cast<double>(all.size());
        svg += offset == Point() ? QByteArray("<g>\n")
                                 : R"(<g transform="translate()" + print(offset) + ")\">\n";
        svg += svgElements(all.subspan(first, last - first), page.inkWidth,
                           progress.part(static_cast<double>(first) / count,
                                         static_cast<double>(last) / count)) +
               "</g>\n";
    }
    for (const Caption& caption : drawing.captions)
        svg += captionElement(caption);
    return svg + "</svg>\n";
}

extern const Format svgFormat{
    PHASOR_LABEL("SVG drawing"),       "svg", ForStrokes, claimText<TextKind::Svg>, readText,
    writing<Strokes, writeStrokesSvg>, "",    0,          describing<describeSvg>};

} // namespace phasor
