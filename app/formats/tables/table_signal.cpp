#include "app/data/limits.h"
#include "app/data/lookup.h"
#include "app/data/numbers.h"
#include "app/formats/signals/channels.h"
#include "app/formats/tables/axis_column.h"
#include "app/formats/tables/preamble.h"
#include "app/formats/tables/series.h"
#include "app/formats/tables/table_reader.h"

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
        if (std::ranges::none_of(kept,
                                 [&](const Offer& other) { return other.name == offer.name; }))
            kept.push_back(offer);
    }
    return wanted.isEmpty() ? offers : kept;
}

/// Mirrors a channel's end until it is `length` long.
void lengthen(Channel& channel, std::size_t length) {
    const auto mirror = [&](auto& values) {
        for (std::size_t back = values.size(); !values.empty() && values.size() < length;)
            values.push_back(values[back > 1 ? --back - 1 : 0]);
    };
    mirror(channel.samples);
    mirror(channel.exact);
}

/// The longest part, joined by those that are about as long and have the same rate.
Signal merged(std::vector<Signal> parts, Progress& progress) {
    const Signal& longest = *std::ranges::max_element(
        parts, [](const Signal& a, const Signal& b) { return a.length() < b.length(); });
    Signal whole{.rate = longest.rate,
                 .axisUnit = longest.axisUnit,
                 .start = longest.start,
                 .distant = parts.size() == 1 ? longest.distant : nullptr};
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
        progress.warn(
            "channels with another rate or length were left out; open them with --channel: %1",
            leftOut.mid(0, 12).join(", "));
    if (length < fullLength)
        progress.warn(
            "the channels differ in length, and the shorter were continued from %1 to %2 samples",
            length, fullLength);
    for (Channel& channel : whole.channels)
        lengthen(channel, fullLength);
    return whole;
}

/// Channels that the user has picked, or that are all there is, are not mere codes.
void settleCodes(Signal& signal, const ReadOptions& options, Progress& progress) {
    const bool areWanted =
        !options.channels.isEmpty() || std::ranges::all_of(signal.channels, &Channel::holdsCodes);
    for (Channel& channel : signal.channels) {
        channel.holdsCodes &= !areWanted;
        if (channel.holdsCodes)
            progress.assume("channels", Text::tr("'%1' holds flags or ids", channel.name));
    }
    if (!areWanted || !signal.distant)
        return;
    std::vector<Signal> stretches = *signal.distant;
    for (Signal& stretch : stretches)
        settleCodes(stretch, options, progress);
    signal.distant = std::make_shared<const std::vector<Signal>>(std::move(stretches));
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
        pairs.push_back({.name = isOwn ? real.name.chopped(5) : "IQ",
                         .unit = real.unit,
                         .readings = {real.readings[0], imaginary.readings[0]}});
        for (std::size_t row = 0; row < signal.length(); ++row) {
            pairs.back().samples.push_back(static_cast<float>(real.value(row)));
            pairs.back().imaginary.push_back(static_cast<float>(imaginary.value(row)));
        }
        if (!isOwn)
            progress.assume("channels",
                            Text::tr("'%1' and '%2' were read as one complex signal", real.name,
                                     imaginary.name),
                            Text::tr("for one of them alone, give --channel"));
    }
    if (2 * pairs.size() != signal.channels.size())
        return;
    signal.channels = std::move(pairs);
    if (!signal.distant)
        return;
    std::vector<Signal> stretches = *signal.distant;
    Progress silent;
    for (Signal& stretch : stretches)
        pairComplexChannels(stretch, silent);
    signal.distant = std::make_shared<const std::vector<Signal>>(std::move(stretches));
}

void applyStatedAxis(Signal& signal, const StatedAxis& stated, Progress& assumptions) {
    if (!stated.step || signal.axisUnit != "s")
        return;
    if (!signal.rate) {
        signal.rate = toDigits(1 / *stated.step, 14);
        signal.start = stated.start;
        if (stated.isDoubtful || (!stated.stepHasUnit && *stated.step >= 1))
            assumptions.assume("rate",
                               Text::tr("'%1' was read as a step of %2", stated.evidence,
                                        withUnit(*stated.step, "s")),
                               Text::tr("if that is wrong, give --rate"));
    } else if (std::abs(*signal.rate * *stated.step - 1) > 0.02) {
        assumptions.warn("the header says '%1' but the axis gives %2, which was used; give --rate "
                         "to overrule it",
                         stated.evidence, withUnit(*signal.rate, "Hz"));
    }
}

/// A column of dates or numbers in an unknown spelling must not vanish without a word.
void warnOfUnreadColumns(const Columns& table, Progress& progress) {
    for (const Column& column : table.all) {
        if (column.type != ColumnType::Label || column.role != ColumnRole::Unused)
            continue;
        const QString& sample = column.labels.begin()->second;
        const auto digits = std::ranges::count_if(sample, [](QChar c) { return c.isDigit(); });
        if (column.labels.size() > 2 && digits * 3 >= sample.size() &&
            (digits > 4 || sample.front().isDigit()))
            progress.warn("'%1' was left out: '%2' is not a number or a date that Phasor knows",
                          column.title(), sample.left(60));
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
    if (options.axisColumn.isEmpty())
        progress.assume("axis_column", axes.empty()
                                           ? Text::tr("no column is an axis")
                                           : Text::tr("the axis is '%1'", axes[0]->title()));
    std::map<const Column*, AxisHints> hints;
    for (Column* axis : axes)
        hints[axis] = interpretAxis(*axis, stated, options.axisUnit, assumptions);
    if (axes.empty() && !options.axisUnit.isEmpty())
        progress.warn(
            "there is no axis column for --axis-unit to apply to; give --axis-column or --rate");

    const std::vector<Series> series =
        findSeries(table, axes, !axes.empty() && hints[axes[0]].unit.isEmpty());
    if (!series[0].label.isEmpty() && options.channels.isEmpty())
        progress.warn("the rows hold %1 runs or sensors, which were read as separate channels",
                      series.size());
    warnOfUnreadColumns(table, progress);
    const std::vector<Offer> all = offersOf(series);
    for (const Offer& offer : all)
        table.use.channels << offer.name;
    const std::vector<Offer> offers = wantedOffers(all, table.use.channels, options.channels);
    checkSampleCount(static_cast<double>(table.rows) * static_cast<double>(offers.size()) /
                     static_cast<double>(series.size()));
    for (const Offer& offer : offers)
        offer.column->role = ColumnRole::Values;

    if (const Column* axis = series[0].axis;
        table.use.isDetailed && axis != nullptr && series.size() == 1) {
        const AxisHints& own = hints[axis];
        for (const double position : axis->values)
            table.use.positions.push_back(position * own.scale);
        table.use.hasDates = own.isCalendar;
        table.use.countsYears = own.scale == secondsPerYear;
    }
    std::vector<Signal> parts;
    for (const Series& one : series)
        if (std::ranges::any_of(offers, [&](const Offer& offer) { return offer.series == &one; }))
            parts.push_back(readSeries(one, offers, hints[one.axis], progress));
    Signal signal = merged(std::move(parts), progress);
    if (!signal.rate)
        signal.rate = leadingRate;
    applyStatedAxis(signal, stated, assumptions);
    if (options.channels.isEmpty())
        pairComplexChannels(signal, progress);
    settleCodes(signal, options, progress);
    if (signal.length() > 0 && signal.channels.size() == 1 && !signal.rate &&
        !table.breaks.empty() && table.breaks.size() * 2 < table.rows)
        progress.warn("the values are interrupted in %1 places, and were joined without gaps",
                      table.breaks.size());
    return signal;
}

} // namespace phasor
