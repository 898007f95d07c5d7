#include "app/formats/tables/preamble.h"

#include "app/data/numbers.h"

#include <algorithm>

#include <QTime>

namespace phasor {

void unwrapLines(Columns& table, const StatedAxis& stated, Progress& progress) {
    const auto width = static_cast<double>(table.all.size());
    if (width < 2 || table.rows < 2 ||
        std::ceil(stated.count / width) != static_cast<double>(table.rows) ||
        std::ranges::any_of(table.all, [](const Column& column) {
            return column.type != ColumnType::Number || !column.heading.name.isEmpty();
        }))
        return;
    std::vector<double> values(static_cast<std::size_t>(stated.count));
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = table.all[i % table.all.size()].values[i / table.all.size()];
    progress.warn(
        "the header counts %1 samples, so the %2 values on each line were read as one channel",
        values.size(), width);
    table.rows = values.size();
    table.breaks.clear();
    table.all[0].perRow = table.all.size();
    table.all.resize(1);
    table.all[0].values = std::move(values);
}

std::optional<double> takeLeadingRate(Columns& table, Progress& progress) {
    if (table.rows < 4 || table.all[0].type != ColumnType::Number)
        return std::nullopt;
    const double start = table.all[0].values[0];
    const double rate = table.all[0].values[1];
    const auto isHeaded = [&](const Column& column) {
        return column.type == ColumnType::Number && column.heading.name.isEmpty() &&
               column.values[0] == start && column.values[1] == rate &&
               std::none_of(column.values.begin() + 1, column.values.end(),
                            [&](double value) { return std::abs(value) > start / 1000; });
    };
    if (!(start > 1e9 && start < 4e9 && rate > 0) || !std::ranges::all_of(table.all, isHeaded))
        return std::nullopt;
    for (Column& column : table.all) {
        column.values.erase(column.values.begin(), column.values.begin() + 2);
        column.skippedRows = 2;
    }
    table.rows -= 2;
    table.breaks.clear();
    progress.warn("the first two rows were read as a start time and a rate of %1, not as samples",
                  withUnit(rate, "Hz"));
    return rate;
}

void readMakersLine(const QString& line, StatedAxis& axis) {
    const auto iris = compiled(R"(^TIMESERIES .*, (\d+) samples, ([\d.]+) sps,)").match(line);
    if (const double rate = iris.captured(2).toDouble(); rate > 0)
        axis = {.step = 1 / rate,
                .stepHasUnit = true,
                .evidence = iris.captured(2) + " sps",
                .count = iris.captured(1).toDouble()};
    const auto actiGraph = compiled(R"(^Epoch Period \(hh:mm:ss\) ([\d:]{8}))").match(line);
    if (const int ms = QTime::fromString(actiGraph.captured(1)).msecsSinceStartOfDay(); ms > 0)
        axis = {.step = ms / 1000.0, .stepHasUnit = true, .evidence = actiGraph.captured()};
    axis.isWavelength |= line.startsWith("XAxis mode: Wavelengths"); // Ocean Optics
}

} // namespace phasor
