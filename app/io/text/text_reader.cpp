#include "app/io/text/text_reader.h"

#include "app/io/strokes/readers.h"
#include "app/io/strokes/recording.h"
#include "app/io/tables/table_reader.h"
#include "app/io/text/encoding.h"

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

/// Without surrounding white space, or the fence of a Markdown code block.
std::string_view bareDocument(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n`") + 1);
    if (text.starts_with("```"))
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

/// For formats that record a pen's samples and nothing about them.
Strokes finishRecording(Strokes drawing, Progress& progress) {
    std::erase_if(drawing.strokes, [](const Stroke& stroke) { return stroke.points.empty(); });
    for (Stroke& stroke : drawing.strokes) {
        for (std::vector<double>* channel : {&stroke.time, &stroke.pressure}) {
            if (channel->empty() ||
                (channel->size() == stroke.points.size() &&
                 std::all_of(channel->begin(), channel->end(),
                             [](double value) { return std::isfinite(value); })))
                continue;
            channel->clear();
            progress.warn(Text::tr(
                "time or pressure was left out of strokes in which some of it is missing"));
        }
        checkCoordinates(stroke);
        stroke.closed = looksClosed(stroke.points);
    }
    normalisePressure(drawing);
    return drawing;
}

Strokes readXml(std::string_view text, Progress& progress) {
    const QString document = decodeText(text);
    const QString head = document.left(2000);
    if (head.contains("<html", Qt::CaseInsensitive) ||
        head.startsWith("<!doctype html", Qt::CaseInsensitive))
        throw Error(Text::tr(
            "it is a web page, not the data; download the raw file, or save the table as CSV"));
    if (head.contains("<Workbook") || head.contains("Excel.Sheet") ||
        head.contains("<office:document"))
        throw Error(Text::tr("it is a spreadsheet workbook; save the sheet as CSV"));
    const XmlElement root = parseXml(document, progress);
    if (root.name == "svg")
        return readSvg(root, progress);
    const XmlElement* ink = nullptr;
    root.forEach([&](const XmlElement& element) {
        ink = ink == nullptr && element.name == "ink" ? &element : ink;
    });
    return finishRecording(ink != nullptr ? readInkml(*ink, progress) : readGestureXml(root),
                           progress);
}

} // namespace

Data readText(const Input& input, const QString& extension, const ReadOptions& options,
              Progress& progress, TableOutline* outline) {
    const Utf8Text text(input.bytes());
    // A table may start with "<Header>" or "[Settings]" too, but it does not end so.
    const std::string_view document = bareDocument(text.view());
    if (document.starts_with('<') && (document.ends_with('>') || document.starts_with("<svg") ||
                                      extension == "svg" || extension.endsWith("ml")))
        return readXml(document, progress);
    // A printed list of numbers, such as Python's, is a table of one row or column.
    if (document.starts_with('[') && document.find_first_of("[]{:\"", 1) == document.size() - 1)
        return readTable(document.substr(1, document.size() - 2), input, options, progress,
                         outline);
    if (extension.contains("json") || ((document.starts_with('{') || document.starts_with('[')) &&
                                       (document.ends_with('}') || document.ends_with(']'))))
        return finishRecording(readStrokeJson(document, progress), progress);
    return readTable(text.view(), input, options, progress, outline);
}

} // namespace phasor
