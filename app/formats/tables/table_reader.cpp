#include "app/formats/tables/table_reader.h"

#include "app/data/limits.h"
#include "app/formats/tables/table_text.h"
#include "app/formats/text/encoding.h"

#include <algorithm>

namespace phasor {
namespace {

bool looksLikeMatrix(const Columns& table) {
    constexpr std::size_t shortestSide = 32;
    const std::vector<double>& first = table.all.front().values;
    return std::min(table.all.size(), table.rows) >= shortestSide &&
           table.rows <= 8 * table.all.size() &&
           std::ranges::adjacent_find(first, std::greater_equal()) != first.end() &&
           std::ranges::all_of(table.all, [](const Column& column) {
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
        throw Error("it has no column of numbers to make an image of");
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
    const TableText laidOut(text, options, progress);
    const TableLayout& layout = laidOut.layout;
    if (outline != nullptr)
        *outline = outlineOf(layout);
    Columns table = readColumns(layout, input, progress);
    table.use.isDetailed = outline != nullptr;
    if (table.all.empty())
        throw Error("it has no rows of numbers; check that the export finished");
    const auto recordRoles = qScopeGuard([&] {
        if (outline == nullptr)
            return;
        outline->use = std::move(table.use);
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
        progress.assume("kind", Text::tr("columns named x and y are positions"));
    } else if (!meansSignal && looksLikeMatrix(table)) {
        kind = Kind::Image;
        progress.assume("kind", Text::tr("a bare matrix of numbers was read as an image"),
                        Text::tr("for its columns as channels, give --as signal"));
    }
    if (kind == Kind::Strokes)
        return strokesFromTable(table, layout, options, progress);
    if (kind == Kind::Image)
        return imageFromTable(table);
    return signalFromTable(table, layout, options, progress);
}

} // namespace phasor
