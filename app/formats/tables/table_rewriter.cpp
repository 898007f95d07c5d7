#include "app/data/units.h"
#include "app/formats/tables/cell.h"
#include "app/formats/tables/columns.h"
#include "app/formats/tables/table_text.h"
#include "app/formats/tables/table_writer.h"
#include "app/formats/text/text_patch.h"
#include "app/formats/text/text_reader.h"

namespace phasor {
namespace {

/// Whether blanks line the columns up, so that programs may find them by their place in the line.
bool isAligned(const TableLayout& layout) {
    RecordReader reader(layout.body);
    const std::string_view first = reader.next();
    for (int row = 0; row < 50 && !reader.atEnd(); ++row)
        if (const std::string_view line = reader.next();
            !line.empty() && line.size() != first.size())
            return false;
    return first.find("  ") != std::string_view::npos;
}

class CellWriter {
public:
    CellWriter(const TableText& table, std::string_view text)
        : m_table(table), m_text(text), m_isAligned(!table.isTurned() && isAligned(table.layout)) {}

    /// The part of the text to replace, and what with.
    std::pair<std::string_view, std::string> edit(std::string_view field, double value,
                                                  int decimals, const QString& unit) const {
        const Dialect& dialect = m_table.dialect;
        std::string_view number = m_table.inText(field);
        if (double plain = 0; !parsePlainNumber(number, dialect.decimalMark, plain)) {
            const Cell cell = parseCell(number, dialect);
            const auto own = knownUnit(decodeText(cell.unit));
            const auto common = knownUnit(unit);
            if (own && common) {
                value *= common->scale / own->scale;
                decimals += static_cast<int>(std::log10(own->scale / common->scale));
            }
            number = cell.unit.empty() ? number : trimmed({number.data(), cell.unit.data()});
        }
        const std::size_t start = number.data() - m_text.data();
        std::size_t spare = 0;
        while (m_isAligned && spare + 2 <= start && m_text.substr(start - spare - 2, 2) == "  ")
            ++spare;
        const std::string_view room = m_text.substr(start - spare, spare + number.size());
        std::string text =
            m_isAligned ? speltLike(number, value, decimals, dialect.decimalMark, room.size())
                        : speltLike(number, value, decimals, dialect.decimalMark);
        if (m_isAligned && text.size() < room.size())
            text.insert(0, room.size() - text.size(), ' ');
        if (dialect.decimalMark == dialect.separator &&
            m_text.substr(0, start).find_last_not_of(' ') != m_text.rfind('"', start))
            text = '"' + text + '"';
        return {room, text};
    }

private:
    const TableText& m_table;
    std::string_view m_text;
    bool m_isAligned;
};

} // namespace

void rewriteTable(const std::map<std::size_t, NewColumn>& columns, const Output& output,
                  Progress& progress) {
    TextPatch patch(*output.original, output.path);
    Progress silent{progress.isCancelled};
    const TableText table(documentIn(patch.text(), output.original->extension()).second,
                          output.reading, silent);
    const CellWriter writer(table, patch.text());
    std::vector<std::pair<std::string_view, std::string>> edits;
    const auto applyEdits = [&] {
        for (const auto& [part, text] : edits)
            patch.replace(part, text);
        edits.clear();
    };
    std::map<std::size_t, int> decimals;
    for (const auto& [index, column] : columns)
        decimals[index] = decimalsFor(column.magnitude);
    forEachRow(table.layout, progress, [&](const Fields& cells, std::size_t row) {
        for (const auto& [index, column] : columns)
            if (index < cells.size() && row < column.values.size() &&
                !std::isnan(column.values[row]))
                edits.push_back(
                    writer.edit(cells[index], column.values[row], decimals[index], column.unit));
        if (!table.isTurned())
            applyEdits();
    });
    std::ranges::sort(edits, {}, [](const auto& edit) { return edit.first.data(); });
    applyEdits();
    patch.commit();
}

} // namespace phasor
