#include "app/data/numbers.h"
#include "app/io/limits.h"
#include "app/io/signals/channels.h"
#include "app/io/tables/axis_column.h"
#include "app/io/tables/calendar_columns.h"
#include "app/io/tables/series.h"
#include "app/io/tables/table_data.h"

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

/// A channel that the table offers.
struct Offer {
    const Series* series;
    Column* column;
    QString name;
};

std::vector<Offer> offersOf(const std::vector<Series>& all) {
    std::vector<Offer> offers;
    std::map<QString, int> uses;
    for (const Series& series : all) {
        checkChannelCount(offers.size() + series.channels.size());
        for (Column* column : series.channels) {
            QString name = (column->title() + ' ' + series.label).trimmed();
            if (const int use = ++uses[name]; use > 1)
                name += ' ' + QString::number(use);
            offers.push_back({&series, column, name});
        }
    }
    return offers;
}

std::vector<Offer> wantedOffers(const std::vector<Offer>& offers, const QStringList& names,
                                const QStringList& wanted) {
    std::vector<Offer> kept;
    for (const QString& name : wanted) {
        const Offer& offer = offers[findByNameOrIndex(
            names, lookUpName(names, name) ? name : splitHeading(name).name, Text::tr("channel"))];
        if (std::none_of(kept.begin(), kept.end(),
                         [&](const Offer& other) { return other.name == offer.name; }))
            kept.push_back(offer);
    }
    return wanted.isEmpty() ? offers : kept;
}

/// Puts one series on its own even grid.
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

/// The longest part, joined by those that are about as long and have the same rate.
Signal merged(std::vector<Signal> parts, Progress& progress) {
    const Signal& longest =
        *std::max_element(parts.begin(), parts.end(),
                          [](const Signal& a, const Signal& b) { return a.length() < b.length(); });
    Signal whole{.rate = longest.rate, .axisUnit = longest.axisUnit, .start = longest.start};
    const std::size_t fullLength = longest.length();
    std::size_t length = fullLength;
    QStringList leftOut;
    for (Signal& part : parts) {
        const bool fits = part.axisUnit == whole.axisUnit && part.length() * 10 >= fullLength * 9 &&
                          std::abs(part.rate.value_or(1) / whole.rate.value_or(1) - 1) < 1e-3;
        length = fits ? std::min(length, part.length()) : length;
        for (Channel& channel : part.channels) {
            if (fits)
                whole.channels.push_back(std::move(channel));
            else
                leftOut << channel.name;
        }
    }
    if (!leftOut.isEmpty())
        progress.warn(Text::tr("channels with another rate or length were left out; open them with "
                               "--channel: %1")
                          .arg(leftOut.mid(0, 12).join(", ")));
    if (length < fullLength)
        progress.warn(Text::tr("the channels differ in length and were cut from %1 to %2 samples")
                          .arg(fullLength)
                          .arg(length));
    for (Channel& channel : whole.channels) {
        channel.samples.resize(length);
        channel.exact.resize(channel.exact.empty() ? 0 : length);
    }
    return whole;
}

/// Joins "I" and "Q", or "name real" and "name imaginary", where all channels pair up so.
void pairComplexChannels(Signal& signal, Progress& progress) {
    std::vector<Channel> pairs;
    for (std::size_t i = 0; i + 1 < signal.channels.size(); i += 2) {
        const Channel& real = signal.channels[i];
        const Channel& imaginary = signal.channels[i + 1];
        const QString both = real.name.toLower() + '|' + imaginary.name.toLower();
        const bool isOwn =
            real.name.endsWith(" real") && imaginary.name == real.name.chopped(4) + "imaginary";
        if (real.unit != imaginary.unit ||
            !(isOwn || QStringList{"i|q", "re|im", "real|imag", "real|imaginary"}.contains(both)))
            return;
        pairs.push_back({isOwn ? real.name.chopped(5) : "IQ", real.unit});
        for (std::size_t row = 0; row < signal.length(); ++row) {
            pairs.back().samples.push_back(static_cast<float>(real.value(row)));
            pairs.back().imaginary.push_back(static_cast<float>(imaginary.value(row)));
        }
        if (!isOwn)
            progress.warn(Text::tr("'%1' and '%2' were read as one complex signal; for one of them "
                                   "alone, give --channel")
                              .arg(real.name, imaginary.name));
    }
    if (2 * pairs.size() == signal.channels.size())
        signal.channels = std::move(pairs);
}

void applyStatedAxis(Signal& signal, const StatedAxis& stated, Progress& assumptions) {
    if (!stated.step || signal.axisUnit != "s")
        return;
    if (!signal.rate) {
        signal.rate = QString::number(1 / *stated.step, 'g', 14).toDouble();
        signal.start = stated.start;
        if (stated.isDoubtful || (!stated.stepHasUnit && *stated.step >= 1))
            assumptions.warn(Text::tr("'%1' was read as a step of %2; if that is "
                                      "wrong, give --rate")
                                 .arg(stated.evidence, withUnit(*stated.step, "s")));
    } else if (std::abs(*signal.rate * *stated.step - 1) > 0.02) {
        assumptions.warn(Text::tr("the header says '%1' but the axis gives %2, which was used; "
                                  "give --rate to overrule it")
                             .arg(stated.evidence, withUnit(*signal.rate, "Hz")));
    }
}

/// Strong-motion records and other Fortran output put several samples of one channel on a line,
/// which shows only in the number of samples that the header states.
void unwrapLines(Columns& table, const StatedAxis& stated, Progress& progress) {
    const auto width = static_cast<double>(table.all.size());
    if (width < 2 || table.rows < 2 ||
        std::ceil(stated.count / width) != static_cast<double>(table.rows) ||
        std::any_of(table.all.begin(), table.all.end(), [](const Column& column) {
            return column.type != ColumnType::Number || !column.heading.name.isEmpty();
        }))
        return;
    std::vector<double> values(static_cast<std::size_t>(stated.count));
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = table.all[i % table.all.size()].values[i / table.all.size()];
    progress.warn(
        Text::tr(
            "the header counts %1 samples, so the %2 values on each line were read as one channel")
            .arg(values.size())
            .arg(width));
    table.rows = values.size();
    table.breaks.clear();
    table.all.resize(1);
    table.all[0].values = std::move(values);
}

/// Wearables such as Empatica's head each bare column with a Unix time and a rate, which show only
/// in their size. Removes those two rows and returns the rate.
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
    if (!(start > 1e9 && start < 4e9 && rate > 0) ||
        !std::all_of(table.all.begin(), table.all.end(), isHeaded))
        return std::nullopt;
    for (Column& column : table.all)
        column.values.erase(column.values.begin(), column.values.begin() + 2);
    table.rows -= 2;
    table.breaks.clear();
    progress.warn(Text::tr("the first two rows were read as a start time and a rate of %1, not as "
                           "samples")
                      .arg(withUnit(rate, "Hz")));
    return rate;
}

/// A column of dates or numbers in an unknown spelling must not vanish without a word.
void warnOfUnreadColumns(const Columns& table, Progress& progress) {
    for (const Column& column : table.all) {
        if (column.type != ColumnType::Label || column.role != ColumnRole::Unused)
            continue;
        const QString& sample = column.labels.begin()->second;
        const auto digits =
            std::count_if(sample.begin(), sample.end(), [](QChar c) { return c.isDigit(); });
        if (column.labels.size() > 2 && digits * 3 >= sample.size() &&
            (digits > 4 || sample.front().isDigit()))
            progress.warn(
                Text::tr("'%1' was left out: '%2' is not a number or a date that Phasor knows")
                    .arg(column.title(), sample.left(60)));
    }
}

} // namespace

Signal signalFromTable(Columns& table, const TableLayout& layout, const ReadOptions& options,
                       Progress& progress) {
    // A rate from the user settles whatever had to be assumed about the axis.
    Progress overruled;
    Progress& assumptions = options.rate ? overruled : progress;
    const StatedAxis stated = statedAxis(layout.preamble, layout.dialect);
    unwrapLines(table, stated, progress);
    const std::optional<double> leadingRate = takeLeadingRate(table, progress);
    if (options.axisColumn.compare("none", Qt::CaseInsensitive) != 0)
        joinCalendarColumns(table, progress);
    const std::vector<Column*> axes = chooseAxisColumns(table, options.axisColumn, stated);
    table.use.axisColumn = axes.empty() ? -1 : static_cast<int>(axes[0]->index);
    std::map<const Column*, AxisHints> hints;
    for (Column* axis : axes)
        hints[axis] = interpretAxis(*axis, stated, assumptions);

    const std::vector<Series> series =
        findSeries(table, axes, !axes.empty() && hints[axes[0]].unit.isEmpty());
    if (!series[0].label.isEmpty() && options.channels.isEmpty())
        progress.warn(
            Text::tr("the rows hold %1 runs or sensors, which were read as separate channels")
                .arg(series.size()));
    warnOfUnreadColumns(table, progress);
    const std::vector<Offer> all = offersOf(series);
    for (const Offer& offer : all)
        table.use.channels << offer.name;
    const std::vector<Offer> offers = wantedOffers(all, table.use.channels, options.channels);
    checkSampleCount(static_cast<double>(table.rows) * static_cast<double>(offers.size()) /
                     static_cast<double>(series.size()));
    for (const Offer& offer : offers)
        offer.column->role = ColumnRole::Values;

    std::vector<Signal> parts;
    for (const Series& one : series)
        if (std::any_of(offers.begin(), offers.end(),
                        [&](const Offer& offer) { return offer.series == &one; }))
            parts.push_back(SeriesReader(one, offers, progress).read(hints[one.axis]));
    Signal signal = merged(std::move(parts), progress);
    if (!signal.rate)
        signal.rate = leadingRate;
    applyStatedAxis(signal, stated, assumptions);
    if (options.channels.isEmpty())
        pairComplexChannels(signal, progress);
    if (signal.length() > 0 && signal.channels.size() == 1 && !signal.rate &&
        !table.breaks.empty() && table.breaks.size() * 2 < table.rows)
        progress.warn(
            Text::tr("the values are interrupted in %1 places, and were joined without gaps")
                .arg(table.breaks.size()));
    return signal;
}

} // namespace phasor
