#include "app/io/tables/table_reader.h"

#include "app/io/limits.h"
#include "app/io/tables/dialect.h"
#include "app/io/tables/table_data.h"
#include "app/io/text/encoding.h"

#include <QScopeGuard>

#include <algorithm>

namespace phasor {
namespace {

/// The text with rows and columns exchanged, if it has a few long rows of numbers; else nothing.
std::string transposedIfInRows(std::string_view text, const Dialect& dialect) {
    constexpr std::size_t mostRows = 8;
    std::vector<std::string_view> records;
    for (RecordReader reader(text); !reader.atEnd() && records.size() <= mostRows;)
        if (const auto record = reader.next();
            !trimmed(record).empty() && commentMarker(record, dialect.separator) == 0)
            records.push_back(record);
    if (records.empty() || records.size() > mostRows)
        return {};
    checkFreeMemory(10.0 * static_cast<double>(text.size()));
    std::vector<Fields> rows(records.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        splitFields(records[i], dialect.separator, rows[i]);
        const Fields& row = rows[i];
        if (row.size() < (rows.size() == 1 ? 3 : std::max<std::size_t>(16, 4 * rows.size())) ||
            row.size() != rows[0].size() || !parseCell(row[1], dialect).isValue() ||
            !parseCell(row[2], dialect).isValue())
            return {};
    }
    std::string turned;
    for (std::size_t column = 0; column < rows[0].size(); ++column)
        for (const Fields& row : rows)
            turned.append(row[column]).push_back(&row == &rows.back() ? '\n' : '\t');
    return turned;
}

bool looksLikeMatrix(const Columns& table) {
    constexpr std::size_t shortestSide = 32;
    const std::vector<double>& first = table.all.front().values;
    return std::min(table.all.size(), table.rows) >= shortestSide &&
           table.rows <= 8 * table.all.size() &&
           std::adjacent_find(first.begin(), first.end(), std::greater_equal()) != first.end() &&
           std::all_of(table.all.begin(), table.all.end(), [](const Column& column) {
               return column.type == ColumnType::Number && column.heading.name.isEmpty();
           });
}

Image imageFromTable(Columns& table) {
    std::vector<const Column*> columns;
    for (Column& column : table.all)
        if (column.type == ColumnType::Number) {
            column.role = ColumnRole::Values;
            columns.push_back(&column);
        }
    if (columns.empty())
        throw Error(Text::tr("it has no column of numbers to make an image of"));
    checkPixelCount(static_cast<double>(columns.size()) * static_cast<double>(table.rows));
    checkFreeMemory(static_cast<double>(columns.size() * table.rows * sizeof(double)));
    Image image({.width = static_cast<int>(columns.size()),
                 .height = static_cast<int>(table.rows),
                 .type = SampleType::Float64});
    auto sample = image.samples<double>().begin();
    for (std::size_t row = 0; row < table.rows; ++row)
        for (const Column* column : columns)
            *sample++ = column->values[row];
    return image;
}

TableOutline outlineOf(const TableLayout& layout) {
    constexpr std::size_t shownRows = 40;
    TableOutline outline{.dialect = layout.dialect};
    for (const ColumnLayout& column : layout.columns)
        outline.columns.push_back(
            {Column{outline.columns.size(), column.type, column.heading}.title(),
             column.heading.unit, column.type});
    Fields fields;
    for (RecordReader reader(layout.body, layout.firstLine);
         !reader.atEnd() && outline.rows.size() < shownRows;) {
        splitFields(reader.next(), layout.dialect.separator, fields);
        QStringList& cells = outline.rows.emplace_back(reader.line(), QStringList()).second;
        for (const std::string_view field :
             std::span(fields).first(std::min<std::size_t>(fields.size(), 256)))
            cells << excerptOf(field);
    }
    return outline;
}

} // namespace

Data readTable(std::string_view text, const Input& input, const ReadOptions& options,
               Progress& progress, TableOutline* outline) {
    Dialect dialect = inferDialect(text, options, progress);
    const std::string turned =
        options.kind == Kind::Image ? std::string() : transposedIfInRows(text, dialect);
    if (!turned.empty()) {
        progress.warn(Text::tr("the values run along the rows, so each row was read as a column"));
        text = turned;
        dialect.separator = '\t';
    }
    const TableLayout layout = inferLayout(text, dialect, progress);
    if (outline != nullptr)
        *outline = outlineOf(layout);
    Columns table = readColumns(layout, input, progress);
    if (table.all.empty())
        throw Error(Text::tr("it has no rows of numbers; check that the export finished"));
    const auto recordRoles = qScopeGuard([&] {
        if (outline == nullptr)
            return;
        outline->use = table.use;
        for (const Column& column : table.all)
            outline->columns[column.index].role = column.role;
    });

    // Whoever gives a rate or an axis, or picks one channel, has a signal in mind.
    const bool meansSignal = options.rate || !options.axisColumn.isEmpty() ||
                             !options.axisUnit.isEmpty() || options.channels.size() == 1;
    Kind kind = Kind::Signal;
    if (options.kind) {
        kind = *options.kind;
    } else if (!meansSignal && namesStrokes(table)) {
        kind = Kind::Strokes;
    } else if (!meansSignal && looksLikeMatrix(table)) {
        kind = Kind::Image;
        progress.warn(Text::tr("a bare matrix of numbers was read as an image; for its columns as "
                               "channels, give --as signal"));
    }
    if (kind == Kind::Strokes)
        return strokesFromTable(table, options, progress);
    if (kind == Kind::Image)
        return imageFromTable(table);
    return signalFromTable(table, layout, options, progress);
}

} // namespace phasor
