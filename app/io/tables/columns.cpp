#include "app/io/tables/columns.h"

#include "app/io/limits.h"
#include "app/io/signals/channels.h"
#include "app/io/text/encoding.h"

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

/// Counts faults of one kind and remembers the first.
struct Faults {
    std::size_t count = 0;
    std::size_t line = 0;
    std::string_view text;

    void add(std::size_t where, std::string_view what) {
        if (count++ == 0)
            std::tie(line, text) = std::pair(where, what);
    }

    QString first() const {
        return Text::tr("line %1: '%2'").arg(QString::number(line), excerptOf(text));
    }
};

/// Collects one column's values.
class ColumnReader {
public:
    ColumnReader(std::size_t index, const TableLayout& layout, std::size_t expectedRows)
        : m_column{index, layout.columns[index].type, layout.columns[index].heading},
          m_dialect(layout.dialect) {
        m_column.values.reserve(expectedRows);
    }

    void add(const Fields& fields, std::size_t line) {
        const std::string_view field = m_column.index < fields.size() ? fields[m_column.index] : "";
        double value = NAN;
        if (m_column.type != ColumnType::Number ||
            !parsePlainNumber(field, m_dialect.decimalMark, value))
            value = m_column.type == ColumnType::Label ? labelNumber(field) : valueOf(field, line);
        m_column.values.push_back(value);
    }

    /// Nothing if the column turned out to hold no values.
    std::optional<Column> finish(QStringList& withoutValues, Progress& progress) {
        std::vector<double>& values = m_column.values;
        const auto isPresent = [](double value) { return !std::isnan(value); };
        if (std::none_of(values.begin(), values.end(), isPresent)) {
            if (m_column.type == ColumnType::Number && !m_column.heading.name.isEmpty())
                withoutValues << m_column.title();
            // Blank columns are common, as for remarks that nobody made.
            if (m_markedMissing)
                progress.warn(
                    Text::tr("'%1' has no values and was left out").arg(m_column.title()));
            return std::nullopt;
        }
        if (m_unreadable.count > 0) {
            const QString fault = Text::tr("%1 cells of '%2' cannot be read (%3)")
                                      .arg(QString::number(m_unreadable.count), m_column.title(),
                                           m_unreadable.first());
            if (m_unreadable.count > 2 && m_unreadable.count * 4 > values.size())
                throw Error(Text::tr("%1; mend them, or name the --separator and --decimal-mark")
                                .arg(fault));
            progress.warn(Text::tr("%1 and count as missing").arg(fault));
        }
        if (!m_openDates.empty()) {
            m_openDates.resize(values.size());
            settleDates(values, m_openDates, progress);
        }
        if (!m_unit.empty())
            m_column.heading.unit = unitSymbol(decodeText(m_unit));
        return std::move(m_column);
    }

private:
    double labelNumber(std::string_view field) {
        constexpr std::size_t mostLabels = 256;
        if (field.empty())
            return NAN;
        const auto number = static_cast<double>(std::hash<std::string_view>()(field) >> 12);
        if (m_column.labels.size() < mostLabels && !m_column.labels.contains(number))
            m_column.labels[number] = decodeText(field);
        return number;
    }

    double valueOf(std::string_view field, std::size_t line) {
        const Cell cell = parseCell(field, m_dialect);
        m_markedMissing |= cell.type == CellType::Missing;
        if (cell.type == CellType::Empty || cell.type == CellType::Missing)
            return NAN;
        if (cell.type == CellType::Stamp && m_column.type == ColumnType::Stamp)
            return secondsOf(cell.stamp);
        if (cell.type == CellType::Number && m_column.type == ColumnType::Number)
            if (const double value = cell.number * unitFactor(cell.unit); std::isfinite(value))
                return value;
        m_unreadable.add(line, field);
        return NAN;
    }

    double secondsOf(const Stamp& stamp) {
        if (!m_column.firstStamp.hasDate && !m_column.firstStamp.hasClock)
            m_column.firstStamp = stamp;
        m_column.firstStamp.hasClock |= stamp.hasClock;
        if (stamp.openDate != 0) {
            m_openDates.resize(m_column.values.size());
            m_openDates.push_back(stamp.openDate);
        }
        return stamp.seconds;
    }

    /// From a cell's own unit to the column's, which is the first that a cell names.
    double unitFactor(std::string_view unit) {
        m_unit = m_unit.empty() ? unit : m_unit;
        if (unit.empty() || unit == m_unit)
            return 1;
        const auto own = knownUnit(decodeText(unit));
        const auto common = knownUnit(decodeText(m_unit));
        return own && common && own->base == common->base ? own->scale / common->scale : NAN;
    }

    Column m_column;
    Dialect m_dialect;
    Faults m_unreadable;
    bool m_markedMissing = false;
    std::string_view m_unit;
    std::vector<std::uint32_t> m_openDates;
};

class BodyReader {
public:
    explicit BodyReader(const TableLayout& layout) : m_layout(layout) {
        const double rows = static_cast<double>(layout.body.size()) / layout.bytesPerRow;
        const auto used = static_cast<double>(std::count_if(
            layout.columns.begin(), layout.columns.end(),
            [](const ColumnLayout& column) { return column.type != ColumnType::Unused; }));
        // Later rows are often longer than the first, so only half the estimate is held against it.
        checkSampleCount(rows * std::max(used - 1, 1.0) / 2);
        checkFreeMemory(rows * used * sizeof(double));
        for (std::size_t index = 0; index < layout.columns.size(); ++index)
            if (layout.columns[index].type != ColumnType::Unused)
                m_readers.emplace_back(
                    index, layout,
                    static_cast<std::size_t>(std::min(rows * 1.1, 0x1p28 / used)) + 1);
    }

    void add(std::string_view record, std::size_t line, bool mayBeCut) {
        if (commentMarker(record, m_layout.dialect.separator) > 0)
            return;
        splitFields(record, m_layout.dialect.separator, m_fields);
        dropRemark();
        if (std::all_of(m_fields.begin(), m_fields.end(), std::mem_fn(&std::string_view::empty))) {
            markBreak();
        } else if (isText() || (mayBeCut && m_fields.size() < m_lastWidth)) {
            m_leftOut.add(line, record);
            markBreak();
        } else {
            addRow(record, line);
        }
    }

    std::size_t cells() const { return m_table.rows * m_readers.size(); }

    Columns finish(Progress& progress) {
        if (m_leftOut.count > 0)
            progress.warn(Text::tr("%1 lines that are not rows of data were left out (%2)")
                              .arg(QString::number(m_leftOut.count), m_leftOut.first()));
        if (m_tooLong.count > 0)
            progress.warn(
                Text::tr("%1 rows have more values than the table has columns, and the extra "
                         "ones were left out (%2)")
                    .arg(QString::number(m_tooLong.count), m_tooLong.first()));
        if (m_tooShort.count > 0)
            progress.warn(Text::tr("%1 rows have too few values, which were taken to be the first "
                                   "columns' (%2)")
                              .arg(QString::number(m_tooShort.count), m_tooShort.first()));
        for (ColumnReader& reader : m_readers)
            if (auto column = reader.finish(m_table.withoutValues, progress))
                m_table.all.push_back(std::move(*column));
        std::erase(m_table.breaks, m_table.rows);
        return std::move(m_table);
    }

private:
    void markBreak() {
        if (m_table.rows > 0 && (m_table.breaks.empty() || m_table.breaks.back() != m_table.rows))
            m_table.breaks.push_back(m_table.rows);
    }

    /// Cuts "1.5 # remark" down to its number.
    void dropRemark() {
        if (m_fields.empty() || m_layout.columns.back().type == ColumnType::Label)
            return;
        if (m_layout.dialect.separator == ' ')
            m_fields.erase(std::find(m_fields.begin(), m_fields.end(), "#"), m_fields.end());
        else if (std::string_view& last = m_fields.back(); last.find('#') != std::string_view::npos)
            last = trimmed(last.substr(0, last.find(" #")));
    }

    /// A repeated header, a total or a setting: words where a row of data starts with a value.
    bool isText() const {
        const std::size_t lead = m_layout.leadColumn;
        const auto holdsWords = [&](std::size_t column) {
            if (column >= m_fields.size() || m_fields[column].empty())
                return false;
            const std::string_view field = m_fields[column];
            const bool looksNumeric =
                isDigit(field.back()) && (isDigit(field.front()) || field.front() == '-');
            return !looksNumeric && parseCell(field, m_layout.dialect).type == CellType::Text;
        };
        return holdsWords(lead) || m_fields.size() <= lead ||
               (lead == 1 && m_layout.columns[0].type == ColumnType::Unused && holdsWords(0));
    }

    void addRow(std::string_view record, std::size_t line) {
        for (ColumnReader& reader : m_readers)
            reader.add(m_fields, line);
        ++m_table.rows;
        const std::size_t width = m_layout.columns.size();
        if (m_fields.size() > width && !m_fields[width].empty() &&
            parseCell(m_fields[width], m_layout.dialect).isValue())
            m_tooLong.add(line, record);
        if (m_fields.size() < width && m_fields.size() < m_lastWidth &&
            m_layout.dialect.separator == ' ')
            m_tooShort.add(line, record);
        m_lastWidth = std::min(m_fields.size(), width);
    }

    const TableLayout& m_layout;
    std::vector<ColumnReader> m_readers;
    Columns m_table;
    Fields m_fields;
    std::size_t m_lastWidth = 0;
    Faults m_leftOut;
    Faults m_tooLong;
    Faults m_tooShort;
};

} // namespace

QString Column::title() const {
    return heading.name.isEmpty() ? "column " + QString::number(index + 1) : heading.name;
}

Column& Columns::find(const QString& wanted) {
    QStringList names;
    for (const Column& column : all) {
        names.resize(static_cast<qsizetype>(column.index));
        names << column.title();
    }
    const std::size_t index = findByNameOrIndex(
        names, lookUpName(names, wanted) ? wanted : splitHeading(wanted).name, Text::tr("column"));
    for (Column& column : all)
        if (column.index == index)
            return column;
    throw Error(Text::tr("column %1 holds no values; choose another").arg(index + 1));
}

Columns readColumns(const TableLayout& layout, const Input& input, Progress& progress) {
    constexpr std::size_t bytesAStep = 1 << 22;
    BodyReader body(layout);
    const bool endsMidLine = !layout.body.ends_with('\n') && !layout.body.ends_with('\r');
    for (RecordReader reader(layout.body, layout.firstLine); !reader.atEnd();) {
        const std::string_view part = reader.rest().substr(0, bytesAStep);
        progress.report(static_cast<double>(part.data() - layout.body.data()) /
                        static_cast<double>(layout.body.size()));
        while (reader.rest().data() < part.data() + part.size()) {
            const std::string_view record = reader.next();
            body.add(record, reader.line(), reader.atEnd() && endsMidLine);
            // Short lines under a wide header would otherwise fill the memory with blanks.
            if (reader.line() % 4096 == 0 && body.cells() > 64 * layout.body.size() + (1 << 20))
                throw Error(Text::tr("line %1: the rows are far shorter than the first ones; keep "
                                     "one table to a file")
                                .arg(reader.line()));
        }
        checkSampleCount(static_cast<double>(body.cells()) / 2);
        input.release(part);
    }
    return body.finish(progress);
}

} // namespace phasor
