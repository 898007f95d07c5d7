#include "app/data/limits.h"
#include "app/formats/archive.h"
#include "app/formats/format.h"
#include "app/formats/sheets/sheet.h"

#include <QRegularExpression>

namespace phasor {
namespace {

std::size_t repeatsOf(pugi::xml_node element, std::string_view name) {
    return std::max(1U, QByteArray(attributeNamed(element, name)).toUInt());
}

/// "PT10H30M05.5S" as a clock.
std::string clockOf(const QString& duration) {
    static const QRegularExpression parts(R"(PT(\d+)H(\d+)M([\d.]+)S)");
    return QString(duration).replace(parts, R"(\1:\2:\3)").toStdString();
}

void addRow(pugi::xml_node line, std::size_t row, SheetText& sheet) {
    std::size_t column = 0;
    for (const pugi::xml_node cell : line.children()) {
        const std::string_view type = attributeNamed(cell, "value-type");
        const bool isNumber = type == "float" || type == "percentage" || type == "currency";
        const std::string text = isNumber         ? attributeNamed(cell, "value")
                                 : type == "date" ? attributeNamed(cell, "date-value")
                                 : type == "time" ? clockOf(attributeNamed(cell, "time-value"))
                                                  : textWithin(cell);
        const std::size_t repeats =
            cell.type() == pugi::node_element ? repeatsOf(cell, "number-columns-repeated") : 0;
        for (std::size_t i = 0; i < repeats && !text.empty(); ++i)
            sheet.add(row, column + i, text, isNumber);
        column += repeats;
    }
}

/// Rows may stand in groups. Returns the next row's number.
std::size_t addRows(pugi::xml_node parent, std::size_t row, int depth, SheetText& sheet,
                    const Progress& progress) {
    checkNesting(depth);
    for (const pugi::xml_node child : parent.children()) {
        if (localName(child.name()) != "table-row") {
            row = localName(child.name()).find("row") != std::string_view::npos
                      ? addRows(child, row, depth + 1, sheet, progress)
                      : row;
            continue;
        }
        const std::size_t end = row + repeatsOf(child, "number-rows-repeated");
        for (qsizetype before = -1;
             row < end && std::exchange(before, sheet.text.size()) != sheet.text.size(); ++row) {
            progress.checkCancelled();
            addRow(child, row, sheet);
        }
        row = end;
    }
    return row;
}

QByteArray odsText(const Input& input, const ReadOptions& options, Progress& progress) {
    pugi::xml_document document;
    parsePart(document, Archive(input, progress).content("content.xml"));
    std::vector<Sheet> sheets;
    for (const pugi::xml_node table : childrenNamed(
             childNamed(childNamed(document.document_element(), "body"), "spreadsheet"), "table"))
        addRows(table, 0, 0, sheets.emplace_back(Sheet{attributeNamed(table, "name")}).cells,
                progress);
    return pickSheet(sheets, options, progress).cells.table();
}

Data readOds(const Input& input, const ReadOptions& options, Progress& progress) {
    return readSheet(odsText(input, options, progress), options, progress);
}

QByteArray odsTable(const Input& input, const ReadOptions& options) {
    Progress silent;
    return odsText(input, options, silent);
}

bool isOds(const Input& input) {
    return isZipWith(input, "content.xml") &&
           (input.extension() == "ods" ||
            input.bytes().substr(0, 200).find("opendocument.spreadsheet") !=
                std::string_view::npos);
}

} // namespace

extern const Format odsFormat{PHASOR_LABEL("OpenDocument spreadsheet"),
                              "ods",
                              0,
                              bySignature<isOds>,
                              readOds,
                              nullptr,
                              "",
                              0,
                              describing<describeWorkbook>,
                              odsTable};

} // namespace phasor
