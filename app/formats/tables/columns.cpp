#include "app/formats/tables/columns.h"

#include "app/data/limits.h"
#include "app/data/lookup.h"
#include "app/formats/signals/channels.h"
#include "app/formats/text/encoding.h"

#include <algorithm>

#include <QRegularExpression>

namespace phasor {
namespace {

double labelNumber(Column& column, std::string_view field) {
    constexpr std::size_t mostLabels = 200'000;
    if (field.empty())
        return NAN;
    const auto number = static_cast<double>(std::hash<std::string_view>()(field) >> 12);
    if (column.labels.size() < mostLabels && !column.labels.contains(number))
        column.labels[number] = decodeText(field);
    return number;
}

/// Counts faults of one kind and remembers the first.
struct Faults {
    std::size_t count = 0;
    std::size_t line = 0;
    std::string_view text;

    void add(std::size_t where, std::string_view what) {
        if (count++ == 0)
            std::tie(line, text) = std::pair(where, what);
    }

    QString first() const { return Text::tr("line %1: '%2'", line, excerptOf(text)); }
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
            value = m_column.type == ColumnType::Label ? labelNumber(m_column, field)
                                                       : valueOf(field, line);
        m_column.values.push_back(value);
    }

    /// Nothing if the column turned out to hold no values.
    std::optional<Column> finish(QStringList& withoutValues, Progress& progress) {
        std::vector<double>& values = m_column.values;
        const auto isPresent = [](double value) { return !std::isnan(value); };
        if (std::ranges::none_of(values, isPresent)) {
            if (m_column.type == ColumnType::Number && !m_column.heading.name.isEmpty())
                withoutValues << m_column.title();
            // Blank columns are common, as for remarks that nobody made.
            if (m_markedMissing)
                progress.warn("'%1' has no values and was left out", m_column.title());
            return std::nullopt;
        }
        if (m_unreadable.count > 0) {
            const QString fault =
                Text::tr("%1 cells of '%2' cannot be read (%3)", m_unreadable.count,
                         m_column.title(), m_unreadable.first());
            if (m_unreadable.count > 2 && m_unreadable.count * 4 > values.size())
                throw Error("%1; mend them, or name the --separator and --decimal-mark", fault);
            progress.warn("%1 and count as missing", fault);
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

/// Tells the rows of a table's body from its other lines.
class RowSplitter {
public:
    enum class Line { Comment, Blank, Text, Row };

    explicit RowSplitter(const TableLayout& layout)
        : m_layout(layout),
          m_endsMidLine(!layout.body.ends_with('\n') && !layout.body.ends_with('\r')) {}

    Line split(std::string_view record, bool isLast) {
        m_isLast = isLast;
        if (commentMarker(record, m_layout.dialect.separator) > 0)
            return Line::Comment;
        splitFields(record, m_layout.dialect.separator, m_fields);
        dropRemark();
        if (std::ranges::all_of(m_fields, std::mem_fn(&std::string_view::empty)))
            return Line::Blank;
        if (isText() || isSummary() || (isLast && m_endsMidLine && m_fields.size() < m_width))
            return Line::Text;
        m_widthBefore = std::exchange(m_width, std::min(m_fields.size(), m_layout.columns.size()));
        return Line::Row;
    }

    const Fields& fields() const { return m_fields; }
    bool isShorterThanLast() const { return m_width < m_widthBefore; }

private:
    /// Cuts "1.5 # remark" down to its number.
    void dropRemark() {
        if (m_fields.empty() || m_layout.columns.back().type == ColumnType::Label)
            return;
        if (m_layout.dialect.separator == ' ')
            m_fields.erase(std::ranges::find(m_fields, "#"), m_fields.end());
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

    /// A total or a mean under rows that start with labels.
    bool isSummary() const {
        static const QRegularExpression words("^(grand )?(totals?|sum|summe|mean|average):?$",
                                              QRegularExpression::CaseInsensitiveOption);
        return m_layout.columns[0].type == ColumnType::Label && m_layout.leadColumn > 0 &&
               m_fields[0].size() < 13 && m_isLast && toQString(m_fields[0]).contains(words);
    }

    const TableLayout& m_layout;
    bool m_endsMidLine;
    bool m_isLast = false;
    Fields m_fields;
    std::size_t m_width = 0;
    std::size_t m_widthBefore = 0;
};

class BodyReader {
public:
    explicit BodyReader(const TableLayout& layout) : m_layout(layout), m_splitter(layout) {
        const double rows = static_cast<double>(layout.body.size()) / layout.bytesPerRow;
        const auto used = static_cast<double>(
            std::ranges::count_if(layout.columns, [](const ColumnLayout& column) {
                return column.type != ColumnType::Unused;
            }));
        // Later rows are often longer than the first, so only half the estimate is held against it.
        checkSampleCount(rows * std::max(used - 1, 1.0) / 2);
        checkFreeMemory(rows * used * sizeof(double));
        for (std::size_t index = 0; index < layout.columns.size(); ++index)
            if (layout.columns[index].type != ColumnType::Unused)
                m_readers.emplace_back(
                    index, layout,
                    static_cast<std::size_t>(std::min(rows * 1.1, 0x1p28 / used)) + 1);
    }

    void add(std::string_view record, std::size_t line, bool isLast) {
        using Line = RowSplitter::Line;
        const Line kind = m_splitter.split(record, isLast);
        if (kind == Line::Text)
            m_leftOut.add(line, record);
        if (kind == Line::Row)
            addRow(m_splitter.fields(), record, line);
        else if (kind != Line::Comment)
            markBreak();
    }

    std::size_t cells() const { return m_table.rows * m_readers.size(); }

    Columns finish(Progress& progress) {
        if (m_leftOut.count > 0)
            progress.warn("%1 lines that are not rows of data were left out (%2)", m_leftOut.count,
                          m_leftOut.first());
        if (m_tooLong.count > 0)
            progress.warn("%1 rows have more values than the table has columns, and the extra ones "
                          "were left out (%2)",
                          m_tooLong.count, m_tooLong.first());
        if (m_tooShort.count > 0)
            progress.warn(
                "%1 rows have too few values, which were taken to be the first columns' (%2)",
                m_tooShort.count, m_tooShort.first());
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

    void addRow(const Fields& fields, std::string_view record, std::size_t line) {
        for (ColumnReader& reader : m_readers)
            reader.add(fields, line);
        ++m_table.rows;
        const std::size_t width = m_layout.columns.size();
        if (fields.size() > width && !fields[width].empty() &&
            parseCell(fields[width], m_layout.dialect).isValue())
            m_tooLong.add(line, record);
        if (m_splitter.isShorterThanLast() && m_layout.dialect.separator == ' ')
            m_tooShort.add(line, record);
    }

    const TableLayout& m_layout;
    RowSplitter m_splitter;
    std::vector<ColumnReader> m_readers;
    Columns m_table;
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
    throw Error("column %1 holds no values; choose another", index + 1);
}

void forEachRow(const TableLayout& layout, const Progress& progress,
                const std::function<void(const Fields& cells, std::size_t row)>& take) {
    RowSplitter splitter(layout);
    std::size_t row = 0;
    for (RecordReader reader(layout.body); !reader.atEnd();) {
        const std::string_view record = reader.next();
        if (reader.line() % 4096 == 0)
            progress.report(1 - static_cast<double>(reader.rest().size()) /
                                    static_cast<double>(layout.body.size()));
        if (splitter.split(record, reader.atEnd()) == RowSplitter::Line::Row)
            take(splitter.fields(), row++);
    }
}

void readAsLabels(const std::vector<Column*>& columns, const TableLayout& layout,
                  const Progress& progress) {
    if (columns.empty())
        return;
    forEachRow(layout, {progress.isCancelled}, [&](const Fields& cells, std::size_t row) {
        for (Column* column : columns)
            if (row < column->values.size() && column->index < cells.size() &&
                !std::isnan(column->values[row]))
                column->values[row] = labelNumber(*column, cells[column->index]);
    });
}

Columns readColumns(const TableLayout& layout, const Input& input, Progress& progress) {
    constexpr std::size_t bytesAStep = 1 << 22;
    BodyReader body(layout);
    for (RecordReader reader(layout.body, layout.firstLine); !reader.atEnd();) {
        const std::string_view part = reader.rest().substr(0, bytesAStep);
        progress.report(static_cast<double>(part.data() - layout.body.data()) /
                        static_cast<double>(layout.body.size()));
        while (reader.rest().data() < part.data() + part.size()) {
            const std::string_view record = reader.next();
            body.add(record, reader.line(), reader.atEnd());
            // Short lines under a wide header would otherwise fill the memory with blanks.
            if (reader.line() % 4096 == 0 && body.cells() > 64 * layout.body.size() + (1 << 20))
                throw Error("line %1: the rows are far shorter than the first ones; keep one table "
                            "to a file",
                            reader.line());
        }
        checkSampleCount(static_cast<double>(body.cells()) / 2);
        input.release(part);
    }
    return body.finish(progress);
}

} // namespace phasor
