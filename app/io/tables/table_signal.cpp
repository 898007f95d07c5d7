#include "app/data/numbers.h"
#include "app/io/limits.h"
#include "app/io/signals/channels.h"
#include "app/io/tables/axis_column.h"
#include "app/io/tables/bare_columns.h"
#include "app/io/tables/calendar_columns.h"
#include "app/io/tables/series_reader.h"
#include "app/io/tables/table_data.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace phasor {
namespace {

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
        signal.rate = toDigits(1 / *stated.step, 14);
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
        hints[axis] = interpretAxis(*axis, stated, options.axisUnit, assumptions);
    if (axes.empty() && !options.axisUnit.isEmpty())
        progress.warn(Text::tr("there is no axis column for --axis-unit to apply to; give "
                               "--axis-column or --rate"));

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
            parts.push_back(readSeries(one, offers, hints[one.axis], progress));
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
