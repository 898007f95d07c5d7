#include "app/formats/text/text_reader.h"

#include "app/formats/strokes/readers.h"
#include "app/formats/tables/table_reader.h"
#include "app/formats/text/encoding.h"

#include <algorithm>

#include <QRegularExpression>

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
            progress.warn(
                "time or pressure was left out of strokes in which some of it is missing");
        }
        checkCoordinates(stroke);
        stroke.closed = looksClosed(stroke.points);
    }
    normalisePressure(drawing);
    return drawing;
}

Strokes readXml(std::string_view text, Progress& progress) {
    const QString head = toQString(text.substr(0, 2000));
    if (head.contains("<html", Qt::CaseInsensitive) ||
        head.startsWith("<!doctype html", Qt::CaseInsensitive))
        throw Error(
            "it is a web page, not the data; download the raw file, or save the table as CSV");
    if (head.contains("<Workbook") || head.contains("Excel.Sheet") ||
        head.contains("<office:document"))
        throw Error("it is a spreadsheet workbook; save the sheet as CSV");
    Strokes drawing;
    parseXml(text, progress, [&](XmlElement root) {
        const XmlElement ink =
            root.parent().find_node([](XmlElement element) { return nameOf(element) == "ink"; });
        drawing = nameOf(root) == "svg" ? readSvg(root, progress)
                                        : finishRecording(ink.empty() ? readGestureXml(root)
                                                                      : readInkml(ink, progress),
                                                          progress);
    });
    return drawing;
}

} // namespace

std::pair<TextKind, std::string_view> documentIn(std::string_view text, const QString& extension) {
    // A table may start with "<Header>" or "[Settings]" too, but it does not end so.
    const std::string_view document = bareDocument(text);
    if (document.starts_with('<') && (document.ends_with('>') || document.starts_with("<svg") ||
                                      extension == "svg" || extension.endsWith("ml")))
        return {
            toQString(document.substr(0, 8192)).contains(QRegularExpression(R"(<(\w+:)?svg\b)")) ||
                    extension == "svg"
                ? TextKind::Svg
                : TextKind::Xml,
            document};
    // A printed list of numbers, such as Python's, is a table of one row or column.
    if (document.starts_with('[') && document.find_first_of("[]{:\"", 1) == document.size() - 1)
        return {TextKind::Table, document.substr(1, document.size() - 2)};
    if (extension.contains("json") || ((document.starts_with('{') || document.starts_with('[')) &&
                                       (document.ends_with('}') || document.ends_with(']'))))
        return {TextKind::Json, document};
    return {TextKind::Table, text};
}

Claim claimOfText(const Input& input, TextKind first, TextKind last) {
    if (!looksLikeText(input.bytes()))
        return Claim::None;
    // The start settles it for most tables, which may be too long to convert for this.
    const Utf8Text start(input.bytes().substr(0, 4096));
    const bool isPlain =
        bareDocument(start.view()).find_first_of("<[{") != 0 && !input.extension().contains("json");
    const TextKind kind = isPlain
                              ? TextKind::Table
                              : documentIn(Utf8Text(input.bytes()).view(), input.extension()).first;
    return kind >= first && kind <= last ? Claim::Likely : Claim::None;
}

Strokes readInk(TextKind kind, std::string_view document, Progress& progress) {
    return kind == TextKind::Json ? finishRecording(readStrokeJson(document, progress), progress)
                                  : readXml(document, progress);
}

Data readText(const Input& input, const ReadOptions& options, Progress& progress) {
    return readOutlined(input, options, progress, nullptr);
}

Data readOutlined(const Input& input, const ReadOptions& options, Progress& progress,
                  TableOutline* outline) {
    const Utf8Text text(input.bytes());
    const auto [kind, document] = documentIn(text.view(), input.extension());
    return kind == TextKind::Table ? readTable(document, input, options, progress, outline)
                                   : readInk(kind, document, progress);
}

extern const Format inkFormat{PHASOR_LABEL("Pen strokes"),
                              "inkml xml ndjson jsonl json",
                              0,
                              claimText<TextKind::Xml, TextKind::Json>,
                              readText,
                              writing<Strokes, rewriteInk>,
                              "",
                              0,
                              describing<describeInk>};

} // namespace phasor
