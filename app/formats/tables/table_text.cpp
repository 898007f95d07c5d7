#include "app/formats/tables/table_text.h"

#include "app/data/limits.h"
#include "app/formats/tables/cell.h"

namespace phasor {

TableText::TableText(std::string_view text, const ReadOptions& options, Progress& progress)
    : dialect(inferDialect(text, options, progress)) {
    if (options.separator.isEmpty())
        progress.assume(
            "separator",
            Text::tr("the columns are divided by '%1'", dialect.separator).replace('\t', "tab"));
    if (options.decimalMark.isEmpty())
        progress.assume("decimal_mark", Text::tr("the decimal mark is '%1'", dialect.decimalMark));
    if (options.kind != Kind::Image)
        turnIfInRows(text);
    if (isTurned())
        progress.warn("the values run along the rows, so each row was read as a column");
    layout = inferLayout(isTurned() ? m_turned : text,
                         {isTurned() ? '\t' : dialect.separator, dialect.decimalMark}, progress);
}

std::string_view TableText::inText(std::string_view cell) const {
    if (!isTurned())
        return cell;
    const std::size_t place = cell.data() - m_turned.data();
    const auto& [start, origin] =
        *std::prev(std::ranges::upper_bound(m_origins, place, {}, &Origin::first));
    return {origin + (place - start), cell.size()};
}

void TableText::turnIfInRows(std::string_view text) {
    constexpr std::size_t mostRows = 8;
    std::vector<std::string_view> records;
    for (RecordReader reader(text); !reader.atEnd() && records.size() <= mostRows;)
        if (const auto record = reader.next();
            !trimmed(record).empty() && commentMarker(record, dialect.separator) == 0)
            records.push_back(record);
    if (records.empty() || records.size() > mostRows)
        return;
    checkFreeMemory(20.0 * static_cast<double>(text.size()));
    std::vector<Fields> rows(records.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        splitFields(records[i], dialect.separator, rows[i]);
        const Fields& row = rows[i];
        if (row.size() < (rows.size() == 1 ? 3 : std::max<std::size_t>(16, 4 * rows.size())) ||
            row.size() != rows[0].size() || !parseCell(row[1], dialect).isValue() ||
            !parseCell(row[2], dialect).isValue())
            return;
        // A row with a date, or with words among its numbers, is one line of a short log.
        const auto isWords = [&](std::string_view cell) {
            return parseCell(cell, dialect).type == CellType::Text;
        };
        if (rows.size() > 1 &&
            ((isWords(row[0]) && row[0].size() > 9 && isDigit(row[0][0])) ||
             std::any_of(row.begin() + 1,
                         row.begin() + std::min<std::ptrdiff_t>(std::ssize(row), 64), isWords)))
            return;
    }
    for (std::size_t column = 0; column < rows[0].size(); ++column)
        for (const Fields& row : rows) {
            m_origins.emplace_back(m_turned.size(), row[column].data());
            m_turned.append(row[column]).push_back(&row == &rows.back() ? '\n' : '\t');
        }
}

} // namespace phasor
