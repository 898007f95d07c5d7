#include "app/io/tables/series_reader.h"

#include "app/data/numbers.h"
#include "app/io/signals/channels.h"

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

bool isPresent(double value) {
    return !std::isnan(value);
}

/// Loggers write -999 or 9999.9 for "no reading", and instruments 9.9e37 for an overload.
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
        if (!isOverload && (digits.size() < 3 || digits.count('9') != digits.size()))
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
        std::replace(values.begin(), values.end(), extreme, double(NAN));
        progress.warn(Text::tr("%1 in '%2' was taken to mean a missing value")
                          .arg(exactNumber(extreme), name));
    }
}

class SeriesReader {
public:
    SeriesReader(const Series& series, const std::vector<Offer>& offers, Progress& progress)
        : m_series(series), m_rows(series.rows), m_progress(progress) {
        std::copy_if(offers.begin(), offers.end(), std::back_inserter(m_offers),
                     [&](const Offer& offer) { return offer.series == &series; });
    }

    Signal read(const AxisHints& hints) {
        dropUnusableRows();
        Signal signal;
        std::optional<EvenAxis> grid;
        if (m_series.axis != nullptr) {
            std::vector<double> positions = take(*m_series.axis);
            if (!m_series.label.isEmpty() &&
                std::adjacent_find(positions.begin(), positions.end(), std::not_equal_to()) ==
                    positions.end()) {
                m_progress.warn(Text::tr("the axis stands still in %1, which was left out")
                                    .arg(m_series.label));
                return {};
            }
            if (positions.size() > 1)
                grid.emplace(std::move(positions), hints, m_progress);
        }
        if (grid && !hints.unit.isEmpty())
            signal = {.rate = grid->rate(), .axisUnit = hints.unit, .start = grid->start()};
        for (const Offer& offer : m_offers) {
            m_progress.checkCancelled();
            std::vector<double> values = take(*offer.column);
            blankPlaceholders(values, offer.name, m_progress);
            const std::size_t present = std::count_if(values.begin(), values.end(), isPresent);
            if (present == 0 ||
                (m_offers.size() > 1 && present < 3 && values.size() > 4 * present)) {
                m_progress.warn(
                    Text::tr("'%1' has too few values and was left out").arg(offer.name));
                continue;
            }
            fillMissing(values, offer.name, m_progress);
            signal.channels.push_back(
                realChannel(offer.name, offer.column->heading.unit,
                            grid ? grid->resampled(std::move(values)) : std::move(values)));
        }
        return signal;
    }

private:
    /// Rows without a position go, and so do those without any value at either end.
    void dropUnusableRows() {
        const std::size_t count =
            m_rows.empty() ? m_series.channels[0]->values.size() : m_rows.size();
        const auto rowAt = [&](std::size_t i) { return m_rows.empty() ? i : m_rows[i]; };
        const auto hasValue = [&](std::size_t i) {
            return std::any_of(m_offers.begin(), m_offers.end(), [&](const Offer& offer) {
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
            m_progress.warn(
                Text::tr("%1 rows without values at the start or end were left out").arg(bare));
        if (unplaced > 0)
            m_progress.warn(Text::tr("%1 rows with no valid '%2' were left out")
                                .arg(QString::number(unplaced), m_series.axis->title()));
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
        std::vector<double> values(m_rows.size());
        std::transform(m_rows.begin(), m_rows.end(), values.begin(),
                       [&](std::size_t row) { return column.values[row]; });
        return values;
    }

    const Series& m_series;
    std::vector<std::size_t> m_rows; ///< none for all, unless `m_isEmpty`
    bool m_isEmpty = false;
    std::vector<Offer> m_offers;
    Progress& m_progress;
};

} // namespace

Signal readSeries(const Series& series, const std::vector<Offer>& offers, const AxisHints& hints,
                  Progress& progress) {
    return SeriesReader(series, offers, progress).read(hints);
}

} // namespace phasor
