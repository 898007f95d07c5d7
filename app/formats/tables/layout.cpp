#include "app/formats/tables/layout.h"

#include "app/formats/text/encoding.h"

#include <algorithm>
#include <map>

namespace phasor {
namespace {

constexpr std::size_t mostColumns = 65536;

/// One of the table's first lines.
struct SampleRow {
    std::string_view text;
    std::size_t line = 0;
    Fields fields; ///< none for a comment
    /// A letter a cell, without the empty ones at the end: Number, Stamp, Text, Missing or _.
    std::string shape;

    char at(std::size_t column) const { return column < shape.size() ? shape[column] : '_'; }
};
using SampleRows = std::vector<SampleRow>;

bool isValueLetter(char letter) {
    return letter == 'N' || letter == 'S';
}

SampleRows sampleRows(std::string_view text, const Dialect& dialect) {
    SampleRows rows;
    std::size_t numericRows = 0;
    std::size_t cells = 0;
    for (RecordReader reader(text);
         !reader.atEnd() && rows.size() < 20'000 && numericRows < 1000 && cells < 500'000;) {
        SampleRow& row = rows.emplace_back(SampleRow{reader.next(), reader.line()});
        if (commentMarker(row.text, dialect.separator) > 0)
            continue;
        splitFields(row.text.substr(0, 64 * mostColumns), dialect.separator, row.fields);
        if (row.fields.size() > mostColumns)
            throw Error("line %1 has more than %2 columns; save the data as .npy", row.line,
                        mostColumns);
        for (const std::string_view field : row.fields)
            row.shape += "_MNST"[static_cast<int>(parseCell(field, dialect).type)];
        row.shape.erase(row.shape.find_last_not_of('_') + 1);
        numericRows += row.shape.find('N') != std::string::npos;
        cells += row.fields.size();
    }
    return rows;
}

/// The shape of a typical row of data. Settings start with their names, so such rows count little.
std::string typicalShape(const SampleRows& rows) {
    std::map<std::string, double> weights;
    for (const SampleRow& row : rows)
        if (row.shape.find('N') != std::string::npos)
            weights[row.shape] +=
                static_cast<double>(std::ranges::count_if(row.shape, isValueLetter)) *
                (row.shape.front() == 'T' ? 0.05 : 1);
    // Rows that differ from rows of numbers only by a name in front are data with mixed ids.
    for (auto& [shape, weight] : weights)
        if (shape.front() == 'T' && std::ranges::count(shape, 'N') >= 3 &&
            weights.contains('N' + shape.substr(1)) &&
            std::ranges::count(rows, shape, &SampleRow::shape) >= 16)
            weight *= 20;
    const auto best = std::ranges::max_element(
        weights, [](const auto& a, const auto& b) { return a.second < b.second; });
    if (best != weights.end())
        return best->first;
    const auto last = std::find_if(rows.rbegin(), rows.rend(),
                                   [](const SampleRow& row) { return !row.shape.empty(); });
    if (last == rows.rend())
        throw Error("it holds only blank lines and comments; save or export it again");
    throw Error("it has no rows of numbers (line %1 is '%2'); check that the export finished, or "
                "name the --separator",
                last->line, excerptOf(last->text));
}

/// Finds the first row of data: the start of a run of typical rows, and then back over those that
/// merely have holes, blemishes or settings beside them.
class StartFinder {
public:
    StartFinder(const SampleRows& rows, const std::string& typical)
        : m_rows(rows), m_typical(typical), m_lead(typical.find_first_of("NS")) {}

    std::size_t find() const {
        std::size_t start = firstRun();
        for (std::size_t row = start; row-- > 0;) {
            if (m_rows[row].shape.empty())
                continue;
            if (!isData(row))
                break;
            start = row;
        }
        return start + (numbersItsColumns(start) ? 1 : 0);
    }

private:
    std::size_t firstRun() const {
        constexpr std::size_t convincing = 8;
        std::size_t best = 0;
        std::size_t bestLength = 0;
        for (std::size_t row = 0, first = 0, length = 0;
             row < m_rows.size() && bestLength < convincing; ++row) {
            if (m_rows[row].shape == m_typical)
                first = length++ == 0 ? row : first;
            else if (!m_rows[row].shape.empty())
                length = 0;
            if (length > bestLength)
                std::tie(best, bestLength) = std::pair(first, length);
        }
        return best;
    }

    bool isData(std::size_t index) const {
        const SampleRow& row = m_rows[index];
        std::size_t agreeing = 0;
        std::size_t clashing = 0;
        for (std::size_t column = 0; column < m_typical.size(); ++column) {
            const char letter = row.at(column);
            if (isValueLetter(m_typical[column])) {
                agreeing += letter == m_typical[column] || letter == 'M';
                clashing += letter != m_typical[column] && letter != 'M' && letter != '_';
            }
        }
        const bool followsData = index > 0 && m_rows[index - 1].shape == m_typical;
        if (followsData && (agreeing > 0 || m_typical.size() == 1))
            return index > 1 || agreeing > 0;
        // One bad cell, such as "about 22", does not make a row that has names above it a heading.
        const auto isNames = [&](const SampleRow& above) {
            return above.shape.size() == m_typical.size() &&
                   above.shape.find_first_not_of('T') == std::string::npos;
        };
        if (clashing == 1 && agreeing > 0 && index > 0 && row.shape.size() == m_typical.size() &&
            isNames(m_rows[index - 1]) && endsInNumbers(row))
            return true;
        const bool isSetting = m_lead == 1 && m_typical[0] == '_' && row.at(0) == 'T';
        const bool isRule = row.shape.find_first_not_of("M_") == std::string::npos &&
                            row.text.find('-') != std::string_view::npos;
        return agreeing > 0 && !isSetting && !isRule &&
               row.fields.size() > m_typical.find_last_of("NS") &&
               (clashing == 0 || (row.at(m_lead) == m_typical[m_lead] && clashing <= agreeing)) &&
               !namesTextColumn(index);
    }

    bool endsInNumbers(const SampleRow& row) const {
        for (std::size_t column = 0; column < m_typical.size(); ++column)
            if (row.at(column) == 'T' && isValueLetter(m_typical[column]) &&
                !isDigit(row.fields[column].back()))
                return false;
        return true;
    }

    /// A row such as "rate,1000" above rows that start with labels, or "name,1,2".
    bool namesTextColumn(std::size_t index) const {
        return m_typical[0] == 'T' && m_rows[index].shape.size() < m_typical.size();
    }

    /// Whether a row is the "0,1,2" or ",0,1" that pandas writes over unnamed columns.
    bool numbersItsColumns(std::size_t index) const {
        const Fields& fields = m_rows[index].fields;
        const std::size_t skipped = fields[0].empty() && m_lead == 0 ? 1 : 0;
        const bool hasHeaderAbove = index > 0 && m_rows[index - 1].fields.size() == fields.size();
        if (hasHeaderAbove || index + 1 == m_rows.size() || (skipped == 0 && fields.size() < 3) ||
            (skipped == 0 && m_rows[index + 1].text.find('.') == std::string_view::npos))
            return false;
        for (std::size_t column = skipped; column < fields.size(); ++column)
            if (fields[column] != std::to_string(column - skipped))
                return false;
        return true;
    }

    const SampleRows& m_rows;
    const std::string& m_typical;
    std::size_t m_lead;
};

/// Types the columns, and moves settings that stand beside the data into the preamble.
void typeColumns(std::span<const SampleRow> rows, const std::string& typical, TableLayout& layout) {
    std::size_t width = 0;
    for (const SampleRow& row : rows)
        if (isValueLetter(row.at(layout.leadColumn)) &&
            (&row < rows.data() + 50 || row.shape == typical))
            width = std::max(width, row.shape.size());
    const auto isUsuallyEmpty = [&](std::size_t column) {
        return column >= typical.size() || typical[column] == '_';
    };
    layout.columns.resize(std::max(width, typical.size()));
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        std::map<char, std::size_t> counts;
        for (const SampleRow& row : rows)
            counts[row.at(column)] +=
                isValueLetter(row.at(layout.leadColumn)) || !isUsuallyEmpty(column);
        const bool namesSettings = isUsuallyEmpty(column) && isUsuallyEmpty(column + 1) &&
                                   counts['T'] > counts['N'] && column + 1 < layout.columns.size();
        if (namesSettings) {
            for (const SampleRow& row : rows.first(std::min<std::size_t>(rows.size(), 100)))
                if (row.at(column) == 'T' && row.at(column + 1) != '_')
                    layout.preamble << decodeText(row.fields[column]) + '=' +
                                           decodeText(row.fields[column + 1]);
            ++column;
        } else if (counts['N'] + counts['S'] > 0 && counts['N'] + counts['S'] >= counts['T']) {
            layout.columns[column].type =
                counts['S'] > counts['N'] ? ColumnType::Stamp : ColumnType::Number;
        } else if (!isUsuallyEmpty(column) && isValueLetter(typical[column])) {
            layout.columns[column].type =
                typical[column] == 'S' ? ColumnType::Stamp : ColumnType::Number;
        } else if (counts['T'] > 0 && !isUsuallyEmpty(column)) {
            layout.columns[column].type = ColumnType::Label;
        }
    }
}

} // namespace

TableLayout inferLayout(std::string_view text, const Dialect& dialect, Progress& progress) {
    const SampleRows rows = sampleRows(text, dialect);
    const std::string typical = typicalShape(rows);
    const std::size_t start = StartFinder(rows, typical).find();

    TableLayout layout{.dialect = dialect,
                       .leadColumn = typical.find_first_of("NS"),
                       .body = text.substr(rows[start].text.data() - text.data()),
                       .firstLine = rows[start].line};
    layout.bytesPerRow = static_cast<double>(rows.back().text.data() + rows.back().text.size() + 1 -
                                             layout.body.data()) /
                         static_cast<double>(rows.size() - start);
    std::vector<std::string_view> above;
    for (std::size_t row = 0; row < start; ++row) {
        if (trimmed(rows[row].text).empty())
            continue;
        above.push_back(rows[row].text);
        layout.preamble << decodeText(rows[row].text.substr(0, 1000));
    }
    // A row like the data's, or the start of another table, must not be skipped in silence.
    const auto stray = std::find_if(
        rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(start), [&](const SampleRow& row) {
            const bool startsTable = row.shape.size() > 1 && isValueLetter(row.shape[0]) &&
                                     &row + 2 < &rows[start] && (&row)[1].shape == row.shape &&
                                     (&row)[2].shape == row.shape;
            return startsTable || (row.shape == typical && typical.front() != 'T');
        });
    if (stray->line < layout.firstLine)
        progress.warn("line %1 ('%2') was taken as part of the header; the data starts on line %3",
                      stray->line, excerptOf(stray->text), layout.firstLine);
    typeColumns(std::span(rows).subspan(start), typical, layout);
    readHeadings(above, layout, progress);
    return layout;
}

} // namespace phasor
