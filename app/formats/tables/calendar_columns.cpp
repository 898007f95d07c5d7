#include "app/formats/tables/axis_column.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

enum Part { Year, Month, Day, Hour, Minute, Second, Millisecond, Microsecond, PartCount };
using Parts = std::array<Column*, PartCount>;

struct PartRule {
    const char* names;
    double lowest;
    double highest;
    double seconds;
};

constexpr PartRule partRules[] = {
    {"year|yr|yy|yyyy|jahr", 1000, 2200, 0},
    {"month|mon|mo|mm|monat", 1, 12, 0},
    {"day|dy|dd|da|tag", 1, 31, 0},
    {"hours?|hr|hh|h|stunde", 0, 24, 3600},
    {"minutes?|min|mn|mi|mm|m", 0, 59, 60},
    {"seconds?|sec|ss|s|sekunde", 0, 60.999999, 1},
    {"ms|msec|millis|milli ?seconds?", 0, 999, 1e-3},
    {"us|μs|usec|micros|micro ?seconds?|[uμ] seconds?", 0, 1e6, 1e-6}};

bool canBe(const Column& column, int part) {
    const PartRule& rule = partRules[part];
    const bool mayHaveFraction = part == Hour || part >= Second;
    return column.type == ColumnType::Number &&
           std::ranges::all_of(column.values, [&](double value) {
               return std::isnan(value) || (value >= rule.lowest && value <= rule.highest &&
                                            (mayHaveFraction || value == std::floor(value)));
           });
}

bool isNamedAs(const Column& column, int part) {
    const QRegularExpression& names = compiled(QString("^(%1)$").arg(partRules[part].names));
    return !column.heading.name.isEmpty() && plainWords(column.heading.name).contains(names);
}

std::vector<double> secondsFrom(const Parts& parts, const Column* base, std::size_t rows) {
    std::vector<double> seconds = base != nullptr ? base->values : std::vector<double>(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        const auto whole = [&](Part part) {
            const double value = parts[part] != nullptr ? parts[part]->values[row] : 1;
            return std::isnan(value) ? 0 : static_cast<int>(value);
        };
        if (parts[Year] != nullptr)
            seconds[row] += secondsAtDate(whole(Year), whole(Month), whole(Day));
        else if (parts[Month] != nullptr)
            seconds[row] +=
                secondsAtDate(1970, whole(Month), whole(Day)); // A typical year has no number.

        for (int part = Hour; part < PartCount; ++part)
            if (parts[part] != nullptr)
                seconds[row] += parts[part]->values[row] * partRules[part].seconds;
    }
    return seconds;
}

double shareRising(const std::vector<double>& values) {
    double rising = 0;
    for (std::size_t i = 1; i < values.size(); ++i)
        rising += values[i] > values[i - 1];
    return rising / std::max(1.0, static_cast<double>(values.size()) - 1);
}

void becomeStamps(Column& column, std::vector<double> seconds, bool hasDate) {
    column.type = ColumnType::Stamp;
    column.values = std::move(seconds);
    column.firstStamp = {.hasDate = hasDate, .hasClock = true};
}

/// Joins the parts into `base`, or into the first of them.
void join(const Parts& parts, Column* base, std::size_t rows) {
    std::vector<double> seconds = secondsFrom(parts, base, rows);
    const bool hasDate = parts[Year] != nullptr || (base != nullptr && base->firstStamp.hasDate);
    for (Column* part : parts) {
        base = base == nullptr ? part : base;
        if (part != nullptr && part != base)
            part->role = ColumnRole::Axis;
    }
    if (base != nullptr)
        becomeStamps(*base, std::move(seconds), hasDate);
}

void joinNamedParts(Columns& table) {
    Parts parts{};
    std::vector<const Column*> taken;
    for (int part = Year; part < PartCount; ++part)
        for (Column& column :
             std::span(table.all).first(std::min<std::size_t>(table.all.size(), 32)))
            if (parts[part] == nullptr && std::ranges::count(taken, &column) == 0 &&
                (part != Month || parts[Year] != nullptr || column.heading.name.size() > 3) &&
                isNamedAs(column, part) && canBe(column, part))
                taken.push_back(parts[part] = &column);
    const auto stamps = std::ranges::find_if(table.all, [](const Column& column) {
        return column.type == ColumnType::Stamp && column.role == ColumnRole::Unused;
    });
    Column* base = stamps == table.all.end() ? nullptr : &*stamps;
    // The parts must follow on from each other, and from what a stamp already gives.
    int first = parts[Year] != nullptr                                                ? Year
                : parts[Month] != nullptr && parts[Day] != nullptr && base == nullptr ? Month
                : parts[Hour] != nullptr                                              ? Hour
                                                                                      : Minute;
    if (base != nullptr && base->firstStamp.hasDate)
        first = base->firstStamp.hasClock ? Millisecond : Hour;
    else if (base != nullptr && first != Year)
        first = Millisecond;
    Parts chain{};
    int length = 0;
    for (int part = first; part < PartCount && (parts[part] != nullptr || part == Millisecond);
         ++part)
        length += (chain[part] = parts[part]) != nullptr;
    if (base != nullptr && first == Year)
        std::fill(chain.begin() + Hour, chain.begin() + Millisecond, nullptr);
    if (length >= (base != nullptr ? 1 : 2) && (base == nullptr || shareRising(base->values) < 1))
        join(chain, base, table.rows);
    // Beside full stamps, the parts only say the same again.
    if (base == nullptr || !base->firstStamp.hasDate || parts[Year] == nullptr)
        return;
    for (int part = Year; part <= Second && parts[part] != nullptr; ++part)
        if (parts[Month] != nullptr && parts[part]->heading.name.size() > 1)
            parts[part]->role = ColumnRole::Axis;
}

/// Whether four columns are a year, its day's number, a month and a day, as in weather records.
bool repeatsDayOfYear(std::span<const Column> columns) {
    if (columns.size() < 6 || !canBe(columns[0], Year) || !canBe(columns[2], Month) ||
        !canBe(columns[3], Day))
        return false;
    for (std::size_t row = 0; row < columns[0].values.size(); ++row) {
        const auto whole = [&](std::size_t column) {
            const double value = columns[column].values[row];
            return std::isnan(value) ? 0 : static_cast<int>(value);
        };
        if (secondsAtDate(whole(0), whole(2), whole(3)) - secondsAtDate(whole(0), 1, 1) !=
            (columns[1].values[row] - 1) * secondsPerDay)
            return false;
    }
    return true;
}

/// Without names, neighbouring columns count as parts if together they make a clock that runs.
bool joinUnnamedParts(Columns& table, std::size_t firstColumn, int firstPart, Progress& progress) {
    Parts parts{};
    std::size_t next = firstColumn;
    const bool hasDayOfYear =
        firstPart == Year && repeatsDayOfYear(std::span(table.all).subspan(firstColumn));
    for (int part = firstPart; part < PartCount && next < table.all.size(); ++part) {
        next += part == Month && hasDayOfYear ? 1 : 0;
        Column& column = table.all[next];
        if (part == Millisecond && !canBe(column, part))
            continue;
        if (!column.heading.name.isEmpty() || !canBe(column, part) || next + 1 == table.all.size())
            return false;
        parts[part] = &column;
        const std::vector<double> seconds = secondsFrom(parts, nullptr, table.rows);
        if (++next - firstColumn < (firstPart == Year ? 2 : 3) || shareRising(seconds) < 0.95)
            continue;
        if (shareRising(table.all[firstColumn].values) > 0.5)
            return false;
        progress.warn((firstPart == Year ? Text::tr("columns %1 to %2 were read as a date and time")
                                         : Text::tr("columns %1 to %2 were read as a time of day"))
                          .arg(table.all[firstColumn].index + 1)
                          .arg(column.index + 1));
        join(parts, nullptr, table.rows);
        if (hasDayOfYear)
            table.all[firstColumn + 1].role = ColumnRole::Axis;
        return true;
    }
    return false;
}

/// 202401, 20240131, 2024013112, 202401311230 and 20240131123059; NaN for any other number.
double unpackedDate(double packed) {
    if (!(packed >= 1e5 && packed < 1e14))
        return NAN;
    const int digits = static_cast<int>(std::log10(packed)) + 1;
    if (digits % 2 != 0 || (digits < 14 && packed != std::floor(packed)))
        return NAN;
    const auto full = static_cast<long long>(packed) * std::llround(std::pow(10.0, 14 - digits));
    const auto pair = [&](long long place) { return static_cast<int>(full / place % 100); };
    const auto year = static_cast<int>(full / 10'000'000'000);
    if (year < 1700 || year > 2200 || pair(10'000) > 24 || pair(100) > 59 || pair(1) > 59)
        return NAN;
    return secondsAtDate(year, pair(100'000'000), digits == 6 ? 1 : pair(1'000'000)) +
           pair(10'000) * 3600 + pair(100) * 60 + pair(1) + (packed - std::floor(packed));
}

void unpackDates(Column& column, bool isFirst, Progress& progress) {
    const QString words = plainWords(column.heading.name);
    const bool named = words.contains(compiled("(^| )date|date$|datum|yyyy|^month$|^day$"));
    // "Data" is a date in some languages, and a channel in English.
    const bool mayBe = isFirst && (words.isEmpty() || words.contains(compiled("^dat[ao]?$")));
    if (column.type != ColumnType::Number || knownUnit(column.heading.unit) ||
        !(named || mayBe || axisNameOf(words) == AxisName::Time) ||
        (!named && (column.values.size() < 32 || column.values.front() < 1.9e7)) ||
        !std::ranges::all_of(column.values, [](double value) {
            return std::isnan(value) || !std::isnan(unpackedDate(value));
        }))
        return;
    if (!named)
        progress.assume("axis_column",
                        Text::tr("'%1' was read as dates of the form YYYYMMDD", column.title()),
                        Text::tr("if that is wrong, give --axis-column none"));
    const bool hasClock = column.values.front() > 1e8;
    std::ranges::transform(column.values, column.values.begin(), unpackedDate);
    column.type = ColumnType::Stamp;
    column.firstStamp = {.hasDate = true, .hasClock = hasClock};
}

/// 1230 or 123059 as a time of day, where that is what makes the steps equal.
void unpackClock(Column& column, Progress& progress) {
    if (column.type != ColumnType::Number ||
        (axisNameOf(column.heading.name) != AxisName::Time &&
         !plainWords(column.heading.name)
              .contains(compiled("^([ecmpl][sd]t|hhmm|hr ?mn|hour minute)$"))) ||
        knownUnit(column.heading.unit) || column.values.size() < 8 ||
        !std::ranges::all_of(column.values, [](double value) {
            return value >= 0 && value < 240'000 && std::fmod(value, 100) < 60;
        }))
        return;
    const bool hasSeconds = *std::ranges::max_element(column.values) > 2400;
    std::vector<double> seconds;
    bool changesAStep = false;
    for (const double value : column.values) {
        const double packed = hasSeconds ? value : 100 * value;
        seconds.push_back(packed - 40 * std::floor(packed / 100) -
                          2400 * std::floor(packed / 10'000));
        const std::size_t row = seconds.size() - 1;
        if (row < 2)
            continue;
        if (std::abs(std::remainder(seconds[row] - seconds[row - 1] - seconds[1] + seconds[0],
                                    secondsPerDay)) > 1e-6)
            return;
        changesAStep |=
            std::abs(value - column.values[row - 1] - column.values[1] + column.values[0]) > 1;
    }
    if (!changesAStep)
        return;
    progress.assume("axis_column",
                    Text::tr("'%1' was read as times of the form %2", column.title(),
                             hasSeconds ? "HHMMSS" : "HHMM"),
                    Text::tr("if that is wrong, give --axis-column none"));
    becomeStamps(column, std::move(seconds), false);
}

/// Joins whole seconds with a next column that counts the milli-, micro- or nanoseconds in each.
void joinFraction(Column& whole, Column& fraction) {
    const bool isClock =
        whole.firstStamp.hasClock || (whole.values.front() > 6e8 && whole.values.front() < 4e9);
    if (!isClock || whole.role != ColumnRole::Unused || fraction.role != ColumnRole::Unused ||
        fraction.type != ColumnType::Number)
        return;
    const std::size_t rows = whole.values.size();
    std::size_t ticks = 0;
    std::size_t agreeing = 0;
    double highest = 0;
    for (std::size_t row = 1; row < rows; ++row) {
        const bool ticked = whole.values[row] != whole.values[row - 1];
        const double step = fraction.values[row] - fraction.values[row - 1];
        ticks += ticked;
        agreeing += ticked ? step < 0 : step > 0;
        highest = std::max(highest, fraction.values[row]);
    }
    const double perSecond = highest < 1e3 ? 1e3 : highest < 1e6 ? 1e6 : 1e9;
    if (rows < 16 || ticks == 0 || 2 * ticks > rows || rows - 1 - agreeing > ticks / 10 ||
        highest < 0.4 * perSecond || highest >= perSecond)
        return;
    for (std::size_t row = 0; row < rows; ++row)
        whole.values[row] += fraction.values[row] / perSecond;
    whole.type = ColumnType::Stamp;
    whole.firstStamp.hasClock = true;
    fraction.role = ColumnRole::Axis;
}

void joinDayOfYear(Column& year, Column& day) {
    static const QRegularExpression names("^(doy|day of year|julian ?day|jday|yday)$");
    if (day.type != ColumnType::Number || !plainWords(day.heading.name).contains(names) ||
        !isNamedAs(year, Year) || !canBe(year, Year))
        return;
    for (std::size_t row = 0; row < year.values.size(); ++row)
        year.values[row] =
            secondsAtDate(std::isnan(year.values[row]) ? 0 : static_cast<int>(year.values[row]), 1,
                          1) +
            (day.values[row] - 1) * secondsPerDay;
    year.type = ColumnType::Stamp;
    year.firstStamp.hasDate = true;
    day.role = ColumnRole::Axis;
}

void joinDatesWithClocks(Columns& table) {
    for (std::size_t i = 1; i < table.all.size(); ++i) {
        Column* date = &table.all[i - (i > 1 && table.all[i - 1].role == ColumnRole::Axis ? 2 : 1)];
        Column* clock = &table.all[i];
        if (clock->firstStamp.hasDate)
            std::swap(date, clock);
        if (date->role != ColumnRole::Unused || clock->role != ColumnRole::Unused ||
            !date->firstStamp.hasDate || date->firstStamp.hasClock || !clock->firstStamp.hasClock ||
            clock->firstStamp.hasDate)
            continue;
        for (std::size_t row = 0; row < table.rows; ++row)
            date->values[row] += clock->values[row];
        date->firstStamp.hasClock = true;
        clock->role = ColumnRole::Axis;
    }
}

} // namespace

void joinCalendarColumns(Columns& table, Progress& progress) {
    for (Column& column : table.all) {
        unpackDates(column, &column == table.all.data(), progress);
        unpackClock(column, progress);
    }
    const std::size_t leading = std::min<std::size_t>(table.all.size(), 8);
    for (std::size_t i = 1; i < leading; ++i)
        joinDayOfYear(table.all[i - 1], table.all[i]);
    joinDatesWithClocks(table);
    joinNamedParts(table);
    for (std::size_t i = 1; i < leading && i + 1 < table.all.size(); ++i)
        joinFraction(table.all[i - 1], table.all[i]);
    constexpr std::size_t fewestRows = 8;
    for (std::size_t first = 0;
         first < 3 && table.rows >= fewestRows && first + 2 < table.all.size(); ++first)
        if (joinUnnamedParts(table, first, Year, progress) ||
            (first == 0 && joinUnnamedParts(table, first, Hour, progress)))
            break;
}

} // namespace phasor
