#include "app/formats/tables/series.h"

#include "app/data/numbers.h"
#include "app/formats/signals/channels.h"
#include "app/formats/signals/readings.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace phasor {
namespace {

constexpr std::size_t mostSeries = 256;

bool risesThroughout(const std::vector<double>& axis) {
    return std::ranges::adjacent_find(axis, std::greater_equal()) == axis.end();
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

bool isPresent(double value) {
    return !std::isnan(value);
}

/// Loggers write -999, -7999 or 9999.9 for "no reading", and instruments 9.9e37 for an overload.
void blankPlaceholders(std::vector<double>& values, const QString& name, Progress& progress) {
    double low = INFINITY;
    double high = -low;
    for (const double value : values) {
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    for (const double extreme : {low, high}) {
        const QString digits = QString::number(std::abs(extreme), 'g', 9).remove('.');
        const bool isOverload = std::abs(extreme) >= 9.9e37 && std::abs(extreme) <= 9.91e37;
        const bool isMakers =
            QStringList{"6999", "7999", "8888", "32767", "32768", "65535"}.contains(digits) &&
            std::abs(extreme) > 1000;
        if (!isOverload && !isMakers && (digits.size() < 3 || digits.count('9') != digits.size()))
            continue;
        double restLow = INFINITY;
        double restHigh = -restLow;
        for (const double value : values)
            if (std::abs(value) != std::abs(extreme) && isPresent(value))
                std::tie(restLow, restHigh) =
                    std::pair(std::min(restLow, value), std::max(restHigh, value));
        if (!(restHigh > restLow) || std::max(restLow - extreme, extreme - restHigh) <
                                         (extreme < 0 ? 2 : 5) * (restHigh - restLow))
            continue;
        std::ranges::replace(values, extreme, double(NAN));
        progress.warn("%1 in '%2' was taken to mean a missing value", exactNumber(extreme), name);
    }
}

/// Whole numbers with no unit that have a code's name, or hardly any values.
bool looksLikeCodes(const std::vector<double>& values, const Heading& heading) {
    constexpr std::size_t mostNamedStates = 12;
    constexpr std::size_t fewestRows = 16;
    std::set<double> states;
    for (const double value : values) {
        if (isPresent(value) && value != std::floor(value))
            return false;
        if (isPresent(value) && states.size() <= mostNamedStates)
            states.insert(value);
    }
    if (!heading.unit.isEmpty() || states.empty())
        return false;
    const QString words = plainWords(heading.name);
    const bool isSwitch = states.size() == 1 ||
                          (states.size() <= 3 && std::max(-*states.begin(), *states.rbegin()) < 10);
    return (isSwitch && values.size() >= fewestRows) ||
           words.contains(compiled(
               "(^| )(id|uid|flags?|status|qc|qa|code|checksum|crc|serial|seq|nr)( "
               "\\d+)?$|^(flag|qc|is) |^(trial|lap|run|year|month|day|doy|hour|minute)$")) ||
           (states.size() <= mostNamedStates &&
            words.contains(compiled(
                "(^| )(state|quality|valid|mode|class|type|label|marker|event|trigger)$")));
}

class SeriesReader {
public:
    SeriesReader(const Series& series, const std::vector<Offer>& offers, Progress& progress)
        : m_series(series), m_rows(series.rows), m_progress(progress) {
        std::ranges::copy_if(offers, std::back_inserter(m_offers),
                             [&](const Offer& offer) { return offer.series == &series; });
    }

    Signal read(const AxisHints& hints) {
        dropUnusableRows();
        std::optional<EvenAxis> grid;
        if (m_series.axis != nullptr) {
            std::vector<double> positions = take(*m_series.axis);
            if (!m_series.label.isEmpty() &&
                std::ranges::adjacent_find(positions, std::not_equal_to()) == positions.end()) {
                m_progress.warn("the axis stands still in %1, which was left out", m_series.label);
                return {};
            }
            if (positions.size() > 1)
                grid.emplace(std::move(positions), hints, m_progress);
        }
        std::vector<Track> tracks;
        for (const Offer& offer : m_offers) {
            m_progress.checkCancelled();
            std::vector<double> values = take(*offer.column);
            blankPlaceholders(values, offer.name, m_progress);
            const std::size_t present = std::ranges::count_if(values, isPresent);
            if (present == 0 ||
                (m_offers.size() > 1 && present < 3 && values.size() > 4 * present)) {
                m_progress.warn("'%1' has too few values and was left out", offer.name);
                continue;
            }
            const bool holdsCodes = looksLikeCodes(values, offer.column->heading);
            const Column& column = *offer.column;
            tracks.push_back({offer.name,
                              column.heading.unit,
                              {column.index, column.perRow, column.skippedRows},
                              std::move(values),
                              holdsCodes});
        }
        return signalOn(grid ? &*grid : nullptr, std::move(tracks), m_rows, hints, m_progress);
    }

private:
    /// Rows without a position go, and so do those without any value at either end.
    void dropUnusableRows() {
        const std::size_t count =
            m_rows.empty() ? m_series.channels[0]->values.size() : m_rows.size();
        const auto rowAt = [&](std::size_t i) { return m_rows.empty() ? i : m_rows[i]; };
        const auto hasValue = [&](std::size_t i) {
            return std::ranges::any_of(m_offers, [&](const Offer& offer) {
                return isPresent(offer.column->values[rowAt(i)]);
            });
        };
        const auto isPlaced = [&](std::size_t i) {
            return m_series.axis == nullptr || isPresent(m_series.axis->values[rowAt(i)]);
        };
        std::size_t first = 0;
        std::size_t last = count;
        std::size_t bare = 0;
        for (; first < last && !hasValue(first); ++first)
            bare += isPlaced(first);
        for (; last > first && !hasValue(last - 1); --last)
            bare += isPlaced(last - 1);
        std::size_t unplaced = 0;
        for (std::size_t i = first; i < last; ++i)
            unplaced += !isPlaced(i);
        if (bare > 0)
            m_progress.warn("%1 rows without values at the start or end were left out", bare);
        if (unplaced > 0)
            m_progress.warn("%1 rows with no valid '%2' were left out", unplaced,
                            m_series.axis->title());
        if (last - first == count && unplaced == 0)
            return;
        std::vector<std::size_t> kept;
        for (std::size_t i = first; i < last; ++i)
            if (isPlaced(i))
                kept.push_back(rowAt(i));
        m_isEmpty = kept.empty();
        m_rows = std::move(kept);
    }

    std::vector<double> take(Column& column) const {
        if (m_rows.empty() && !m_isEmpty)
            return std::move(column.values);
        return picked(column.values, m_rows);
    }

    const Series& m_series;
    std::vector<std::size_t> m_rows; ///< none for all, unless `m_isEmpty`
    bool m_isEmpty = false;
    std::vector<Offer> m_offers;
    Progress& m_progress;
};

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
        const auto before =
            std::ranges::count_if(axes, [&](const Column* axis) { return axis < &column; });
        blocks[axesFollow ? before : std::max<std::ptrdiff_t>(before - 1, 0)].channels.push_back(
            &column);
    }
    std::erase_if(blocks, [](const Series& block) { return block.channels.empty(); });
    if (blocks.empty())
        throw Error("it has an axis but no column of values; to read the axis as values, give "
                    "--axis-column none");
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

Signal readSeries(const Series& series, const std::vector<Offer>& offers, const AxisHints& hints,
                  Progress& progress) {
    return SeriesReader(series, offers, progress).read(hints);
}

} // namespace phasor
