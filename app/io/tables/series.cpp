#include "app/io/tables/series.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace phasor {
namespace {

constexpr std::size_t mostSeries = 256;

bool risesThroughout(const std::vector<double>& axis) {
    return std::adjacent_find(axis.begin(), axis.end(), std::greater_equal()) == axis.end();
}

/// One series for each value of `key`, if that is what untangles the axis.
std::vector<Series> splitByKey(const Series& whole, Column& key) {
    static const QRegularExpression keyNames("(^| "
                                             ")(sensor|channel|ch|id|tag|type|name|variable|series|"
                                             "run|trial|sweep|device|station|node)$");
    const bool named = plainWords(key.heading.name).contains(keyNames);
    const std::vector<double>& axis = whole.axis->values;
    if (key.type == ColumnType::Stamp || (key.type == ColumnType::Number && !named))
        return {};
    std::vector<Series> parts;
    std::map<double, std::size_t> partOf;
    std::size_t changes = 0;
    std::size_t stalls = 0;
    for (std::size_t row = 0; row < axis.size(); ++row) {
        const double value = key.values[row];
        if (std::isnan(value) || parts.size() > mostSeries || value != std::floor(value))
            return {};
        const auto [entry, isNew] = partOf.emplace(value, parts.size());
        if (isNew) {
            parts.push_back(whole);
            std::erase(parts.back().channels, &key);
            parts.back().label = key.type == ColumnType::Label
                                     ? key.labels[value]
                                     : key.title() + ' ' + QString::number(value);
        }
        std::vector<std::size_t>& rows = parts[entry->second].rows;
        stalls += !rows.empty() && axis[row] <= axis[rows.back()];
        changes += row > 0 && value != key.values[row - 1];
        rows.push_back(row);
    }
    std::size_t tangles = 0;
    for (std::size_t row = 1; row < axis.size(); ++row)
        tangles += axis[row] <= axis[row - 1];
    const bool untangles = tangles > 0 && stalls * 10 < tangles && tangles + 1 >= parts.size();
    const bool interleaves = named && key.type == ColumnType::Label && changes * 4 > axis.size();
    if (parts.size() < 2 || parts.size() * 3 > axis.size() || parts[0].channels.empty() ||
        !(untangles || interleaves))
        return {};
    key.role = ColumnRole::Grouping;
    return parts;
}

/// A new run starts where the axis falls most of the way back and stays there.
std::vector<Series> splitAtRestarts(const Series& whole) {
    const std::vector<double>& axis = whole.axis->values;
    std::vector<std::size_t> starts = {0};
    for (std::size_t row = 3; row + 1 < axis.size(); ++row) {
        const double start = axis[starts.back()];
        const double halfway = std::midpoint(start, axis[row - 2]);
        if (row >= starts.back() + 3 && axis[row - 1] > start && axis[row - 2] > start &&
            axis[row] < halfway && axis[row + 1] < axis[row - 1] && axis[row + 1] >= axis[row])
            starts.push_back(row);
    }
    if (starts.size() < 2 || starts.size() > mostSeries)
        return {whole};
    starts.push_back(axis.size());
    std::vector<Series> runs;
    for (std::size_t i = 1; i < starts.size(); ++i) {
        Series& run = runs.emplace_back(whole);
        run.label = "run " + QString::number(i);
        run.rows.resize(starts[i] - starts[i - 1]);
        std::iota(run.rows.begin(), run.rows.end(), starts[i - 1]);
    }
    return runs;
}

} // namespace

std::vector<Series> findSeries(Columns& table, const std::vector<Column*>& axes, bool axisCounts) {
    std::vector<Series> blocks(std::max<std::size_t>(axes.size(), 1));
    for (std::size_t i = 0; i < axes.size(); ++i)
        blocks[i].axis = axes[i];
    // Each block's axis stands before its channels, or else each stands after them.
    const bool axesFollow = axes.size() > 1 && axes.back() == &table.all.back();
    for (Column& column : table.all) {
        if (column.type != ColumnType::Number || column.role != ColumnRole::Unused)
            continue;
        const auto before = std::count_if(axes.begin(), axes.end(),
                                          [&](const Column* axis) { return axis < &column; });
        blocks[axesFollow ? before : std::max<std::ptrdiff_t>(before - 1, 0)].channels.push_back(
            &column);
    }
    std::erase_if(blocks, [](const Series& block) { return block.channels.empty(); });
    if (blocks.empty())
        throw Error(Text::tr("it has an axis but no column of values; to read the axis as values, "
                             "give --axis-column none"));
    Series& whole = blocks.front();
    if (blocks.size() > 1 || whole.axis == nullptr)
        return blocks;

    for (Column& key : std::span(table.all).first(std::min<std::size_t>(table.all.size(), 16)))
        if (key.role == ColumnRole::Unused)
            if (std::vector<Series> parts = splitByKey(whole, key); !parts.empty())
                return parts;
    if (risesThroughout(whole.axis->values))
        return blocks;
    // A packet counter wraps round in the middle of a recording; a new run has a line before it.
    if (axisCounts && table.breaks.empty()) {
        whole.axis = nullptr;
        return blocks;
    }
    return splitAtRestarts(whole);
}

} // namespace phasor
