#include <algorithm>

#include "app/formats/tables/table_text.h"
#include "app/formats/tables/table_writer.h"
#include "app/formats/text/encoding.h"
#include "app/formats/text/text_reader.h"
#include "app/report/table.h"
#include <cmath>

namespace phasor {
namespace {

TableColumn axisColumn(const Signal& signal) {
    if (!signal.rate)
        return {"sample", [](std::size_t row) { return static_cast<double>(row); }};
    // Rounded to 15 digits, which hides the noise of the sum unless the step needs them all.
    const double rate = *signal.rate;
    const double largest = std::abs(signal.start) + static_cast<double>(signal.length()) / rate;
    const double digits = std::pow(10.0, 14 - std::floor(std::log10(largest)));
    const bool tidy = digits > 100 * rate && digits >= 1 && digits <= 1e22;
    return {nameWithUnit(signal.axisUnit == "s" ? "time" : "position", signal.axisUnit),
            [=, start = signal.start](std::size_t row) {
                const double position = start + static_cast<double>(row) / rate;
                return tidy ? std::rint(position * digits) / digits : position;
            }};
}

Table tableOfHeld(const Signal& signal, Progress&) {
    Table table{.columns = {axisColumn(signal)}, .rows = signal.length()};
    for (const Channel& channel : signal.channels) {
        const QString suffix = signal.isComplex() ? " real" : "";
        table.columns.push_back({nameWithUnit(channel.name + suffix, channel.unit),
                                 [&channel](std::size_t row) { return channel.value(row); },
                                 channel.exact.empty() && channel.offset == 0 &&
                                     signal.storedType != SampleType::Int32});
        if (signal.isComplex())
            table.columns.push_back({nameWithUnit(channel.name + " imaginary", channel.unit),
                                     [&channel](std::size_t row) { return channel.imaginary[row]; },
                                     true});
    }
    return table;
}

Table tableOfHeld(const Image& image, Progress& progress) {
    if (image.channels > 1 || image.pages > 1)
        progress.warn("CSV holds one grey page, so the first page's brightness was written");
    Table table{.rows = static_cast<std::size_t>(image.height), .hasHeader = false};
    for (int x = 0; x < image.width; ++x)
        table.columns.push_back(
            {{},
             [&image, x](std::size_t row) { return image.luma(x, static_cast<int>(row)); },
             image.type == SampleType::Float32 || image.colourChannels() > 1});
    return table;
}

Table tableOfHeld(const Strokes& drawing, Progress&) {
    const std::vector<Stroke>& strokes = drawing.strokes;
    const auto firstRows = std::make_shared<std::vector<std::size_t>>();
    Table table;
    for (const Stroke& stroke : strokes) {
        firstRows->push_back(table.rows);
        table.rows += stroke.points.size();
    }
    const auto add = [&](const QString& name, auto valueAt) {
        table.columns.push_back(
            {name, [&strokes, firstRows, valueAt](std::size_t row) -> double {
                 const auto first = std::upper_bound(firstRows->begin(), firstRows->end(), row) - 1;
                 const std::size_t index = first - firstRows->begin();
                 return valueAt(strokes[index], row - *first, index);
             }});
    };
    const auto any = [&](auto holds) { return std::ranges::any_of(strokes, holds); };
    using Index = std::size_t;
    add("stroke", [](const Stroke&, Index, Index index) { return static_cast<double>(index); });
    const QString unit =
        drawing.page ? QString() : drawing.unit; // An SVG's coordinates are its own.
    add(nameWithUnit("x", unit),
        [](const Stroke& stroke, Index i, Index) { return stroke.points[i].real(); });
    add(nameWithUnit("y", unit),
        [](const Stroke& stroke, Index i, Index) { return stroke.points[i].imag(); });
    if (any([](const Stroke& stroke) { return !stroke.pressure.empty(); }))
        add("pressure", [](const Stroke& stroke, Index i, Index) {
            return stroke.pressure.empty() ? NAN : stroke.pressure[i];
        });
    if (any([](const Stroke& stroke) { return !stroke.time.empty(); }))
        add(nameWithUnit("time", drawing.timeUnit), [](const Stroke& stroke, Index i, Index) {
            return stroke.time.empty() ? NAN : stroke.time[i];
        });
    if (any([](const Stroke& stroke) { return stroke.drawing != 0; }))
        add("drawing", [](const Stroke& stroke, Index, Index) { return stroke.drawing; });
    if (any([](const Stroke& stroke) { return stroke.closed != looksClosed(stroke.points); }))
        add("closed", [](const Stroke& stroke, Index, Index) { return stroke.closed ? 1 : 0; });
    // Drawing programs give every path an id, which would only clutter its coordinates.
    if (!drawing.page)
        addLabelColumns(table, drawing, [firstRows](std::size_t row) {
            return std::ranges::upper_bound(*firstRows, row) - firstRows->begin() - 1;
        });
    return table;
}

Metadata describeTable(const Input& input, const ReadOptions& options) {
    const Utf8Text text(input.bytes());
    Progress silent;
    const TableText table(documentIn(text.view(), input.extension()).second, options, silent);
    Metadata metadata;
    const auto hasName = [](const ColumnLayout& column) { return !column.heading.name.isEmpty(); };
    if (table.layout.preamble.size() > (std::ranges::any_of(table.layout.columns, hasName) ? 1 : 0))
        metadata.others << headerLinesName();
    for (const ColumnLayout& column : table.layout.columns)
        if (column.type == ColumnType::Stamp || column.type == ColumnType::Label)
            metadata.others << (column.type == ColumnType::Stamp ? Text::tr("time stamps")
                                                                 : Text::tr("columns of text"));
    metadata.others.removeDuplicates();
    return metadata;
}

} // namespace

QString headerLinesName() {
    return Text::tr("lines above the table");
}

Table dataTable(const Data& data, Progress& progress) {
    return std::visit([&](const auto& held) { return tableOfHeld(held, progress); }, data);
}

extern const Format tableFormat{PHASOR_LABEL("Table"),      "csv tsv txt dat", ForAll,
                                claimText<TextKind::Table>, readText,          writeAsTable,
                                "lvm asc log prn",          HoldsRows,         describeTable};

bool isInPlainTable(const QString& name) {
    return name == Text::tr("time stamps") || name == Text::tr("columns of text");
}

} // namespace phasor
