#include "app/formats/tables/layout.h"

#include "app/formats/text/encoding.h"

#include <QRegularExpression>

#include <algorithm>

namespace phasor {
namespace {

QString headingText(std::string_view field) {
    static const QRegularExpression formulaGuard(R"(^'(?=\s*[-=+@]))");
    static const QRegularExpression singleQuotes("^'(.*)'$");
    static const QRegularExpression braces(R"(\{(\d+)\})");
    return decodeText(field)
        .replace("\"\"", "\"")
        .replace(singleQuotes, "\\1")
        .remove(formulaGuard)
        .replace(braces, "\\1")
        .simplified();
}

QStringList textsOf(std::string_view line, char separator) {
    Fields fields;
    splitFields(line, separator, fields);
    QStringList texts;
    for (const std::string_view field : fields)
        texts << headingText(field);
    while (!texts.isEmpty() && texts.back().isEmpty())
        texts.removeLast();
    return texts;
}

/// Names may hold spaces even where spaces divide the numbers, so several splits are tried.
QStringList splitAlignedHeader(std::string_view line, qsizetype width) {
    static const QRegularExpression splits[] = {
        QRegularExpression(R"(\s+(?![\s(\[]))"), QRegularExpression(R"(\s*\t\s*|\s{2,})"),
        QRegularExpression(R"(\s*[,;]\s*)"), QRegularExpression(R"((?<=[)\]])\s+)")};
    QStringList words = textsOf(line, ' ');
    for (const QRegularExpression& split : splits)
        if (QStringList parts = decodeText(line).trimmed().split(split);
            words.size() != width && parts.size() == width)
            return parts;
    return words;
}

class HeaderBlock {
public:
    HeaderBlock(std::span<const std::string_view> above, const TableLayout& layout)
        : m_layout(layout) {
        for (std::size_t column = 0; column < layout.columns.size(); ++column)
            if (layout.columns[column].type == ColumnType::Number ||
                layout.columns[column].type == ColumnType::Stamp)
                m_valueColumns.push_back(static_cast<qsizetype>(column));
        for (const std::string_view line : above.last(std::min<std::size_t>(above.size(), 40)))
            if (line.find_first_not_of("-=_*#~+|:;, \t") != std::string_view::npos)
                rows.prepend(cellsOf(line));
    }

    /// The row that names the columns, counted upwards from the data; -1 if there is none.
    qsizetype namesRow() const {
        qsizetype found = -1;
        for (qsizetype row = 0; row < std::min<qsizetype>(rows.size(), 6); ++row) {
            const bool overUnits = row > 0 && isUnitsRow(rows[row - 1]);
            if (!canName(rows[row], overUnits)) {
                // A remark may stand between the names and the numbers, but no setting does.
                const bool isRemark = rows[row].size() < 2 && m_valueColumns.size() > 1;
                if (row > 2 || found >= 0 ||
                    (!isRemark && rows[row].join(' ').contains(compiled("\\d"))))
                    break;
                continue;
            }
            if (found < 0 ||
                (found == row - 1 && overUnits && rows[row].size() <= 2 * rows[found].size()) ||
                (!namesTime(rows[found]) && namesTime(rows[row]) && numbersIn(rows[row]) == 0 &&
                 rows[row].size() <= 2 * rows[found].size()))
                found = row;
        }
        return found;
    }

    bool isUnitsRow(const QStringList& row, double share = 0.6) const {
        static const QRegularExpression filler(
            R"(^([(\[].*[)\]]|-+|sequence|ts|rn|mo|dy|mn|units?)$|hh:mm)",
            QRegularExpression::CaseInsensitiveOption);
        const auto filled = count(row, [](const QString& cell) { return !cell.isEmpty(); });
        const auto units = count(
            row, [](const QString& cell) { return knownUnit(cell) || cell.contains(filler); });
        return units > 0 && units >= share * filled;
    }

    const std::vector<qsizetype>& valueColumns() const { return m_valueColumns; }

    QList<QStringList> rows; ///< nearest to the data first

private:
    QStringList cellsOf(std::string_view line) const {
        const char separator = m_layout.dialect.separator;
        const auto width = std::ssize(m_layout.columns);
        const std::size_t marker = commentMarker(line, separator);
        // A lone "#" heads a column of row numbers.
        if (marker == 0 || (separator != ' ' && line.substr(marker).starts_with(separator)))
            return separator == ' ' ? splitAlignedHeader(line, width) : textsOf(line, separator);
        line.remove_prefix(marker);
        QStringList cells = textsOf(line, separator);
        if (separator == ' ' || cells.size() != width)
            cells = splitAlignedHeader(line, width);
        const bool isRemark = width == 1 && line.find_first_of(":=") != std::string_view::npos;
        return cells.size() == width && !isRemark ? cells : QStringList();
    }

    template <class Test>
    double count(const QStringList& row, const Test& test) const {
        return static_cast<double>(std::ranges::count_if(
            m_valueColumns, [&](qsizetype column) { return test(row.value(column)); }));
    }

    double numbersIn(const QStringList& row) const {
        return count(row, [&](const QString& cell) {
            return parseCell(cell.toStdString(), m_layout.dialect).isValue();
        });
    }

    bool namesTime(const QStringList& row) const {
        return count(row, [](const QString& cell) {
                   return axisNameOf(splitHeading(cell).name) == AxisName::Time;
               }) > 0;
    }

    static bool isSetting(const QStringList& row) {
        static const QRegularExpression withValue(R"([:=](.*\d|$))");
        static const QRegularExpression key(R"([:=]$|\w[ _]?units?:?$)",
                                            QRegularExpression::CaseInsensitiveOption);
        return row.front().contains(row.size() == 1 ? withValue : key);
    }

    bool canName(const QStringList& row, bool overUnits) const {
        const auto columns = static_cast<double>(m_valueColumns.size());
        const double filled = count(row, [](const QString& cell) { return !cell.isEmpty(); });
        const bool hasBlankCorner = !row.isEmpty() && row.front().isEmpty();
        if (filled == 0 ||
            (2 * filled <= columns && !hasBlankCorner && (filled < 2 || 2 * filled < columns)) ||
            (m_layout.dialect.separator == ' ' && row.size() > std::ssize(m_layout.columns)) ||
            isSetting(row))
            return false;
        // "Rate,1000" is a setting, but "time,1,2" names two channels.
        const bool hasStamp = count(row, [](const QString& cell) {
                                  return parseStamp(cell.toStdString()).has_value();
                              }) > 0;
        return 2 * numbersIn(row) < filled ||
               (!hasStamp && (overUnits || hasBlankCorner || namesTime(row)));
    }

    const TableLayout& m_layout;
    std::vector<qsizetype> m_valueColumns;
};

/// A row of the preamble that gives each channel something, such as "Y_Unit_Label,g,V".
QStringList rowWithKey(const HeaderBlock& block, const TableLayout& layout, const char* pattern) {
    const QRegularExpression& key = compiled(pattern);
    QList<QStringList> rows = block.rows;
    for (const QString& line :
         layout.preamble.mid(std::max<qsizetype>(0, layout.preamble.size() - 100)))
        rows << line.split(compiled("[=:]"));
    for (QStringList row : rows) {
        if (row.size() < 2 || !plainWords(row.front().remove('#')).contains(key))
            continue;
        row.removeFirst();
        for (QString& cell : row)
            cell = cell.section(':', -1).trimmed();
        // One value a channel, which leaves the axis column out.
        QStringList byColumn(std::ssize(layout.columns));
        const auto& columns = block.valueColumns();
        if (row.size() > std::ssize(columns) || row.size() + 1 < std::ssize(columns))
            continue;
        for (qsizetype i = 1; i <= row.size(); ++i)
            byColumn[columns[columns.size() - i]] = row[row.size() - i];
        return byColumn;
    }
    return {};
}

/// Rigol puts "Start" and "Increment" among the names, with their values in the row below.
void takeStackedSettings(const HeaderBlock& block, TableLayout& layout) {
    for (qsizetype row = 1; row < block.rows.size(); ++row) {
        const QStringList& keys = block.rows[row];
        const QStringList& values = block.rows[row - 1];
        const auto isNumber = [&](const QString& cell) {
            return parseCell(cell.toStdString(), layout.dialect).type == CellType::Number;
        };
        if (keys.size() == values.size() && keys.size() < 200 &&
            std::ranges::none_of(keys, isNumber) &&
            (keys.size() > std::ssize(layout.columns) || std::ranges::all_of(values, isNumber)))
            for (qsizetype column = 0; column < keys.size(); ++column)
                if (isNumber(values[column]))
                    layout.preamble << keys[column] + '=' + values[column];
    }
}

} // namespace

void readHeadings(std::span<const std::string_view> above, TableLayout& layout,
                  Progress& progress) {
    const HeaderBlock block(above, layout);
    takeStackedSettings(block, layout);
    const qsizetype namesRow = block.namesRow();
    QStringList names = block.rows.value(namesRow);
    QStringList units;
    for (qsizetype row = namesRow - 1; row >= 0 && units.isEmpty(); --row)
        if (block.isUnitsRow(block.rows[row], 0.3))
            units = block.rows[row];

    const auto width = std::ssize(layout.columns);
    if (!names.isEmpty() && names.size() <= block.valueColumns().back()) {
        // R leaves its column of row names without a heading.
        if (names.size() + 1 == width &&
            (layout.body.starts_with("\"1\"") || layout.columns[0].type == ColumnType::Label))
            names.prepend({});
        else if (layout.dialect.separator == ',' && width == 2 * names.size())
            progress.warn("the header has %1 names for %2 columns; if the commas are decimal marks "
                          "too, export it with another separator",
                          names.size(), width);
        else
            progress.warn(
                "the header has %1 names for %2 columns; they were given out from the left",
                names.size(), width);
    }
    // A named column may get its first value later than the lines that were sampled.
    if (layout.dialect.separator != ' ' && names.size() < 4 * width + 16)
        layout.columns.resize(std::max<qsizetype>(width, names.size()));

    const QStringList listedUnits =
        rowWithKey(block, layout, "^(y |vertical |v ?)?units?( label)?$");
    const QStringList listedNames =
        rowWithKey(block, layout, "^(source|channel( data| title| name)?|trace name)$");
    for (qsizetype index = 0; index < std::ssize(layout.columns); ++index) {
        ColumnLayout& column = layout.columns[index];
        const QString name = names.value(index);
        const QString unit = unitSymbol(units.value(index).isEmpty() ? listedUnits.value(index)
                                                                     : units.value(index));
        column.heading = name.isEmpty() ? Heading() : splitHeading(name);
        if (!unit.isEmpty() && unit != "-" && !knownUnit(column.heading.unit))
            column.heading = {name, unit};
        if (!listedNames.value(index).isEmpty() && (name.isEmpty() || names.count(name) > 1))
            column.heading.name = QString(listedNames[index]).replace("CH ", "CH");
        if (column.type == ColumnType::Unused && !name.isEmpty() &&
            index > static_cast<qsizetype>(layout.leadColumn))
            column.type = ColumnType::Number;
    }
}

} // namespace phasor
