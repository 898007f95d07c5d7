#include "app/formats/sheets/sheet.h"

#include "app/data/limits.h"
#include "app/formats/tables/table_reader.h"

namespace phasor {

void SheetText::add(std::size_t row, std::size_t column, std::string_view cell, bool isNumber) {
    constexpr std::size_t mostRows = 1 << 24;
    constexpr std::size_t mostColumns = 1 << 14;
    if (row >= mostRows || column >= mostColumns ||
        std::pair(row, column) < std::pair(m_row, m_column + (m_isStarted ? 1 : 0)))
        throw damagedFile(Text::tr("spreadsheet"),
                          Text::tr("its cells are out of order or out of range"));
    if (text.size() + static_cast<qsizetype>(row - m_row + column + cell.size()) > text.capacity())
        checkFreeMemory(4.0 * static_cast<double>(text.size()));
    text.append(static_cast<qsizetype>(row - m_row), '\n')
        .append(static_cast<qsizetype>(column - (row > m_row ? 0 : m_column)), '\t');
    for (const char character : cell.substr(0, 300))
        text += character == '"'                              ? '\''
                : static_cast<unsigned char>(character) < ' ' ? ' '
                                                              : character;
    std::tie(m_row, m_column, m_isStarted) = std::tuple(row, column, true);
    m_lastColumn = std::max(m_lastColumn, column);
    checkSampleCount(numbers += isNumber ? 1 : 0);
}

QByteArray SheetText::table() const {
    QByteArray padded;
    for (qsizetype start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::find(text.begin() + start, text.end(), '\n') - text.begin();
        const QByteArrayView line = QByteArrayView(text).sliced(start, end - start);
        const qsizetype missing =
            line.isEmpty() ? 0 : static_cast<qsizetype>(m_lastColumn) - line.count('\t');
        if (padded.size() + line.size() + missing >= padded.capacity())
            checkFreeMemory(4.0 * static_cast<double>(padded.size()));
        padded.append(line).append(missing, '\t').append('\n');
    }
    return padded;
}

const Sheet& pickSheet(const std::vector<Sheet>& sheets, const ReadOptions& options,
                       Progress& progress) {
    std::vector<Dataset> datasets;
    std::vector<const Sheet*> offered;
    for (const Sheet& sheet : sheets)
        if (sheet.cells.numbers > 0) {
            datasets.push_back({sheet.name, sheet.isHidden ? 0 : sheet.cells.numbers});
            offered.push_back(&sheet);
        }
    return *offered[pickDataset(datasets, options, progress)];
}

Data readSheet(const QByteArray& text, const ReadOptions& options, Progress& progress) {
    const Input input(text);
    return readTable(input.bytes(), input, withTabs(options), progress);
}

Metadata describeWorkbook(const Input& /*input*/) {
    return {.others = {Text::tr("formats, formulas, other sheets and lines above the table")}};
}

void parsePart(pugi::xml_document& document, const QByteArray& xml) {
    checkFreeMemory(6.0 * static_cast<double>(xml.size()));
    if (const auto parsed = document.load_buffer(xml.constData(), xml.size(),
                                                 pugi::parse_default | pugi::parse_declaration |
                                                     pugi::parse_ws_pcdata_single);
        !parsed)
        throw damagedFile(Text::tr("spreadsheet"), parsed.description());
}

std::string_view localName(const char* name) {
    const std::string_view whole = name;
    return whole.substr(whole.find(':') + 1);
}

std::vector<pugi::xml_node> childrenNamed(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent.children())
        if (localName(child.name()) == name)
            found.push_back(child);
    return found;
}

pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return localName(child.name()) == name; });
}

const char* attributeNamed(pugi::xml_node element, std::string_view name) {
    return element
        .find_attribute(
            [&](pugi::xml_attribute attribute) { return localName(attribute.name()) == name; })
        .value();
}

std::string textWithin(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node child : element.children()) {
        text += child.value();
        if (localName(child.name()) != "annotation" && localName(child.name()) != "rPh")
            child.find_node([&](pugi::xml_node part) {
                text += part.value();
                return false;
            });
    }
    return text;
}

} // namespace phasor
