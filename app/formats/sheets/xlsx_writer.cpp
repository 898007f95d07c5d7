#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/formats/archive.h"
#include "app/formats/sheets/sheet.h"
#include "app/formats/tables/stamps.h"
#include "app/formats/tables/table_writer.h"

#include <QRegularExpression>
#include <QXmlStreamWriter>

#include <QFileInfo>
#include <set>
#include <sstream>

namespace phasor {
namespace {

using Parts = std::vector<std::pair<QString, QByteArray>>;

QByteArray saved(const pugi::xml_document& document) {
    std::ostringstream text;
    document.save(text, "", pugi::format_raw);
    return QByteArray::fromStdString(text.str());
}

/// A cell that a formula filled gets its value, and so do those that shared the formula.
QByteArray withNewCells(const QByteArray& xml, const std::vector<NewCell>& cells,
                        Progress& progress) {
    std::map<std::pair<std::size_t, std::size_t>, double> values;
    for (const NewCell& cell : cells)
        values[{cell.line, cell.column}] = cell.value;
    pugi::xml_document sheet;
    parsePart(sheet, xml);
    std::set<std::string> lostFormulas;
    std::size_t replaced = 0;
    forEachXlsxCell(sheet, [&](pugi::xml_node cell, std::size_t row, std::size_t column) {
        const auto value = values.find({row, column});
        const pugi::xml_node formula = childNamed(cell, "f");
        replaced += !formula.empty() && (value != values.end() ||
                                         lostFormulas.contains(formula.attribute("si").value()))
                        ? 1
                        : 0;
        if (value != values.end() && !formula.attribute("si").empty() &&
            !formula.attribute("ref").empty())
            lostFormulas.insert(formula.attribute("si").value());
        if (lostFormulas.contains(formula.attribute("si").value()))
            cell.remove_child(formula);
        if (value == values.end())
            return;
        cell.remove_children();
        cell.remove_attribute("t");
        cell.append_child(
                (std::string(cell.name()).substr(0, qstrlen(cell.name()) - 1) + 'v').c_str())
            .text() = qPrintable(exactNumber(toDigits(value->second, 15)));
    });
    if (replaced > 0)
        progress.warn("%1 filtered cells held formulas, and now hold numbers", replaced);
    return saved(sheet);
}

/// Formulas that read the new values have to be worked out again.
QByteArray withRecalculation(const QByteArray& xml) {
    pugi::xml_document book;
    parsePart(book, xml);
    pugi::xml_node settings = childNamed(book.document_element(), "calcPr");
    settings.remove_attribute("fullCalcOnLoad");
    settings.append_attribute("fullCalcOnLoad") = 1;
    return saved(book);
}

Parts rewrittenParts(const std::vector<NewCell>& cells, const Output& output, Progress& progress) {
    Progress silent{progress.isCancelled};
    const QString sheet =
        pickSheet(xlsxSheets(*output.original, silent), output.reading, silent).part;
    const Archive archive(*output.original, silent);
    // The order of calculation would list formulas that are gone, and is made anew.
    static const QRegularExpression chain("<[^<>]*calcChain[^<>]*/>");
    Parts parts;
    for (const Archive::Member& member : archive.members()) {
        const QByteArray content = archive.content(member.name);
        if (member.name == "[Content_Types].xml" || member.name.endsWith("_rels/workbook.xml.rels"))
            parts.emplace_back(member.name, QString(content).remove(chain).toUtf8());
        else if (!member.name.endsWith("calcChain.xml"))
            parts.emplace_back(member.name, member.name == sheet
                                                ? withNewCells(content, cells, progress)
                                            : QFileInfo(member.name).fileName() == "workbook.xml"
                                                ? withRecalculation(content)
                                                : content);
    }
    return parts;
}

/// Numbers become numbers and ISO dates become dates. All else is text, and never a formula.
void writeCell(QXmlStreamWriter& xml, const QString& text, bool isText) {
    static const QRegularExpression number(R"(^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]?\d+)?$)");
    static const QRegularExpression localDate(R"(^\d{4}-\d\d-\d\d([T ][\d:.]+)?$)");
    static const QRegularExpression controls(R"([\x00-\x08\x0b\x0c\x0e-\x1f])");
    constexpr double daysBefore1970 = 25569;
    constexpr double firstTrueDay = 61; // Excel takes 1900 for a leap year.
    const auto stamp = text.contains(localDate) ? parseStamp(text.toStdString()) : std::nullopt;
    const double days = stamp ? stamp->seconds / secondsPerDay + daysBefore1970 : 0;
    xml.writeStartElement("c");
    if (days >= firstTrueDay) {
        xml.writeAttribute("s", text.size() > 10 ? "2" : "1");
        xml.writeTextElement("v", exactNumber(days));
    } else if (!text.isEmpty() && (!isText || text.contains(number))) {
        xml.writeTextElement("v", text);
    } else if (!text.isEmpty()) {
        xml.writeAttribute("t", "inlineStr");
        xml.writeStartElement("is");
        xml.writeTextElement("t", QString(text).remove(controls));
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

constexpr const char* schemas = "http://schemas.openxmlformats.org/";

QByteArray sheetOf(const Table& table, const Progress& progress) {
    if (table.rows >= 1 << 20 || table.columns.size() > 1 << 14)
        throw Error("a sheet holds 1,048,576 rows of 16,384 columns; write CSV or .npy");
    checkFreeMemory(80.0 * static_cast<double>(table.rows * table.columns.size()));
    QByteArray text;
    QXmlStreamWriter xml(&text);
    xml.writeStartDocument();
    xml.writeStartElement("worksheet");
    xml.writeDefaultNamespace(QString(schemas) + "spreadsheetml/2006/main");
    xml.writeStartElement("cols");
    xml.writeEmptyElement("col");
    for (const auto& [name, value] : {std::pair("min", "1"), std::pair("max", "64"),
                                      std::pair("width", "19"), std::pair("customWidth", "1")})
        xml.writeAttribute(name, value);
    xml.writeEndElement();
    xml.writeStartElement("sheetData");
    for (std::size_t line = table.hasHeader ? 0 : 1; line <= table.rows; ++line) {
        progress.report(static_cast<double>(line) / static_cast<double>(table.rows + 1));
        xml.writeStartElement("row");
        for (const TableColumn& column : table.columns) {
            const double value = line == 0 || column.text ? NAN : column.value(line - 1);
            writeCell(xml,
                      line == 0     ? column.name
                      : column.text ? column.text(line - 1)
                      : std::isfinite(value)
                          ? exactNumber(column.singlePrecision ? toDigits(value, 8) : value)
                          : QString(),
                      !std::isfinite(value));
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return text;
}

Parts newParts(const QByteArray& sheet) {
    const auto xml = [](const char* text) {
        return QByteArray(text)
            .replace("~", schemas)
            .replace("@", "application/vnd.openxmlformats-");
    };
    return {
        {"[Content_Types].xml",
         xml(R"(<Types xmlns="~package/2006/content-types"><Default Extension="rels" ContentType="@package.relationships+xml"/>)"
             R"(<Default Extension="xml" ContentType="application/xml"/>)"
             R"(<Override PartName="/xl/workbook.xml" ContentType="@officedocument.spreadsheetml.sheet.main+xml"/>)"
             R"(<Override PartName="/xl/worksheets/sheet1.xml" ContentType="@officedocument.spreadsheetml.worksheet+xml"/>)"
             R"(<Override PartName="/xl/styles.xml" ContentType="@officedocument.spreadsheetml.styles+xml"/></Types>)")},
        {"_rels/.rels",
         xml(R"(<Relationships xmlns="~package/2006/relationships"><Relationship Id="r1" )"
             R"(Type="~officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>)")},
        {"xl/workbook.xml",
         xml(R"(<workbook xmlns="~spreadsheetml/2006/main" xmlns:r="~officeDocument/2006/relationships">)"
             R"(<sheets><sheet name="Result" sheetId="1" r:id="r1"/></sheets></workbook>)")},
        {"xl/_rels/workbook.xml.rels",
         xml(R"(<Relationships xmlns="~package/2006/relationships"><Relationship Id="r1" )"
             R"(Type="~officeDocument/2006/relationships/worksheet" Target="worksheets/sheet1.xml"/>)"
             R"(<Relationship Id="r2" Type="~officeDocument/2006/relationships/styles" Target="styles.xml"/></Relationships>)")},
        {"xl/styles.xml",
         xml(R"(<styleSheet xmlns="~spreadsheetml/2006/main"><numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/>)"
             R"(<numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts><fonts><font/></fonts>)"
             R"(<fills><fill><patternFill/></fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>)"
             R"(<cellXfs><xf/><xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="165" applyNumberFormat="1"/></cellXfs>)"
             R"(<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)")},
        {"xl/worksheets/sheet1.xml", sheet}};
}

} // namespace

void writeXlsx(const Data& data, const Output& output, Progress& progress) {
    if (output.copiesOriginal() && !output.options.plain &&
        output.extension() == output.original->extension())
        if (const auto cells = newCellsOf(data, output, progress))
            return writeZip(rewrittenParts(*cells, output, progress), output.path, progress);
    if (output.copiesOriginal() && !output.options.plain)
        warnOfLost(output.metadata.others, progress);
    withPlainTable(data, output, progress, [&](const Table& table) {
        writeZip(newParts(sheetOf(table, progress)), output.path, progress);
    });
}

} // namespace phasor
