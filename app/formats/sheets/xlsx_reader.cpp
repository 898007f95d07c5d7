#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/data/utc.h"
#include "app/formats/archive.h"
#include "app/formats/format.h"
#include "app/formats/sheets/sheet.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace phasor {
namespace {

enum class Shown { Number, Date, Clock };

Shown shownBy(int id, QString code) {
    static const QRegularExpression literals(
        R"re("[^"]*"|\\.|_.|\[(?![hms]+\])[^\]]*\]|general|am/pm|e[-+])re");
    code = code.toLower().remove(literals);
    if ((id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58) ||
        code.contains(QRegularExpression("[yd]|mmm")))
        return Shown::Date;
    return (id >= 18 && id <= 21) || (id >= 45 && id <= 47) ||
                   code.contains(QRegularExpression("[hs]"))
               ? Shown::Clock
               : Shown::Number;
}

/// What the sheets share.
class Workbook {
public:
    explicit Workbook(const Archive& archive) {
        pugi::xml_document part;
        const QString main = archive.has("workbook.xml") ? "workbook.xml" : "xl/workbook.xml";
        const QDir folder = QFileInfo(main).dir();
        parsePart(book, archive.content(main));
        const std::string_view from1904 =
            attributeNamed(childNamed(book.document_element(), "workbookPr"), "date1904");
        m_firstDay =
            from1904 == "1" || from1904 == "true" ? QDate(1904, 1, 1) : QDate(1899, 12, 30);
        parsePart(part,
                  archive.content(QDir::cleanPath(folder.filePath("_rels/workbook.xml.rels"))));
        for (const pugi::xml_node link : part.document_element().children())
            if (const QString target = link.attribute("Target").value();
                link.attribute("TargetMode").value() != std::string_view("External")) {
                parts[link.attribute("Id").value()] =
                    target.startsWith('/') ? target.mid(1)
                                           : QDir::cleanPath(folder.filePath(target));
                parts[QString(link.attribute("Type").value()).section('/', -1)] =
                    parts[link.attribute("Id").value()];
            }
        if (archive.has(parts["sharedStrings"])) {
            parsePart(part, archive.content(parts["sharedStrings"]));
            for (const pugi::xml_node item : childrenNamed(part.document_element(), "si"))
                m_strings.push_back(textWithin(item));
        }
        if (archive.has(parts["styles"])) {
            parsePart(part, archive.content(parts["styles"]));
            readStyles(part.document_element());
        }
    }

    void addCell(pugi::xml_node cell, std::size_t row, std::size_t column, SheetText& sheet) const {
        const std::string_view type = cell.attribute("t").as_string("n");
        const pugi::xml_text value = childNamed(cell, "v").text();
        const std::size_t style = cell.attribute("s").as_uint();
        const Shown shown =
            type == "n" && style < m_styles.size() ? m_styles[style] : Shown::Number;
        if (type == "inlineStr")
            sheet.add(row, column, textWithin(childNamed(cell, "is")), false);
        else if (type == "s")
            sheet.add(row, column,
                      value.as_uint() < m_strings.size() ? m_strings[value.as_uint()] : "", false);
        else if (!value.empty())
            sheet.add(row, column,
                      shown == Shown::Number ? value.get()
                                             : stampOf(parseNumber(value.get()).value_or(0), shown),
                      type == "n");
    }

    pugi::xml_document book;
    QHash<QString, QString> parts; ///< by their ids and by their kinds

private:
    void readStyles(pugi::xml_node styles) {
        QHash<int, QString> codes;
        for (const pugi::xml_node format : childNamed(styles, "numFmts").children())
            codes[format.attribute("numFmtId").as_int()] = format.attribute("formatCode").value();
        for (const pugi::xml_node style : childrenNamed(childNamed(styles, "cellXfs"), "xf"))
            m_styles.push_back(shownBy(style.attribute("numFmtId").as_int(),
                                       codes.value(style.attribute("numFmtId").as_int())));
    }

    /// To the millisecond, which is as far as a count of days goes.
    std::string stampOf(double days, Shown shown) const {
        constexpr qint64 day = 86'400'000;
        const qint64 milliseconds = std::llround(std::clamp(days, -1e6, 3e6) * day);
        const QDateTime time = m_firstDay.startOfDay(utc()).addMSecs(milliseconds);
        // A clock that shows no date may still have one.
        return time
            .toString(shown == Shown::Clock && days < 3000 ? "HH:mm:ss.zzz"
                                                           : "yyyy-MM-ddTHH:mm:ss.zzz")
            .remove(".000")
            .remove("T00:00:00" + QString(milliseconds % day == 0 ? "" : "!"))
            .toStdString();
    }

    QDate m_firstDay;
    std::vector<std::string> m_strings;
    std::vector<Shown> m_styles;
};

Data readXlsx(const Input& input, const ReadOptions& options, Progress& progress) {
    return readSheet(pickSheet(xlsxSheets(input, progress), options, progress).cells.table(),
                     options, progress);
}

QByteArray xlsxTable(const Input& input, const ReadOptions& options) {
    Progress silent;
    return pickSheet(xlsxSheets(input, silent), options, silent).cells.table();
}

} // namespace

void forEachXlsxCell(const pugi::xml_document& sheet,
                     const std::function<void(pugi::xml_node, std::size_t, std::size_t)>& take) {
    std::size_t row = 0;
    for (const pugi::xml_node line :
         childrenNamed(childNamed(sheet.document_element(), "sheetData"), "row")) {
        row = line.attribute("r").as_ullong(row + 1);
        std::size_t column = 0;
        for (const pugi::xml_node cell : childrenNamed(line, "c")) {
            std::size_t named = 0;
            for (const char* letter = cell.attribute("r").value(); *letter >= 'A' && *letter <= 'Z';
                 ++letter)
                named = named * 26 + (*letter - 'A' + 1);
            column = named > 0 ? named : column + 1;
            take(cell, row - 1, column - 1);
        }
    }
}

std::vector<Sheet> xlsxSheets(const Input& input, const Progress& progress) {
    const Archive archive(input, progress);
    const Workbook workbook(archive);
    std::vector<Sheet> sheets;
    for (const pugi::xml_node entry :
         childrenNamed(childNamed(workbook.book.document_element(), "sheets"), "sheet")) {
        Sheet sheet{entry.attribute("name").value(),
                    {},
                    workbook.parts.value(attributeNamed(entry, "id")),
                    QString(entry.attribute("state").value()).contains("idden")};
        if (!archive.has(sheet.part))
            continue;
        pugi::xml_document document;
        parsePart(document, archive.content(sheet.part));
        forEachXlsxCell(document, [&](pugi::xml_node cell, std::size_t row, std::size_t column) {
            if (column == 0)
                progress.checkCancelled();
            workbook.addCell(cell, row, column, sheet.cells);
        });
        sheets.push_back(std::move(sheet));
    }
    return sheets;
}

extern const Format xlsxFormat{
    PHASOR_LABEL("Excel workbook"),
    "xlsx",
    ForAll,
    bySignature<[](const Input& in) { return isZipWith(in, "workbook.xml.rels"); }>,
    readXlsx,
    writeXlsx,
    "xlsm",
    HoldsRows,
    describing<describeWorkbook>,
    xlsxTable};

} // namespace phasor
