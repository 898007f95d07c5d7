#include "app/formats/tables/stamps.h"

#include "app/formats/signals/even_axis.h"
#include "app/formats/tables/records.h"

#include <algorithm>
#include <chrono>

namespace phasor {
namespace {

/// A run of digits and its length; a length of 0 means there was none.
struct Digits {
    int value = 0;
    int count = 0;
};

class StampScanner {
public:
    explicit StampScanner(std::string_view text) : m_rest(text) {}

    bool atEnd() const { return m_rest.empty(); }

    /// Takes one character if it is among `choices`.
    char take(std::string_view choices) {
        if (atEnd() || choices.find(m_rest.front()) == std::string_view::npos)
            return 0;
        const char taken = m_rest.front();
        m_rest.remove_prefix(1);
        return taken;
    }

    void skip(std::string_view choices) {
        while (take(choices) != 0) {
        }
    }

    Digits digits(int most = 9) {
        Digits run;
        for (; run.count < most && !atEnd() && isDigit(m_rest.front()); m_rest.remove_prefix(1))
            run = {run.value * 10 + (m_rest.front() - '0'), run.count + 1};
        return run;
    }

    double fraction() {
        const Digits leading = digits();
        skip("0123456789");
        return leading.value / std::pow(10.0, leading.count);
    }

    /// Takes a word that starts with one of `stems`, and returns that stem's number from 1.
    int word(std::initializer_list<std::string_view> stems, std::size_t longest) {
        std::string lower;
        while (lower.size() < m_rest.size() && (m_rest[lower.size()] | 0x20) >= 'a' &&
               (m_rest[lower.size()] | 0x20) <= 'z')
            lower += static_cast<char>(m_rest[lower.size()] | 0x20);
        const auto* found =
            std::ranges::find_if(stems, [&](auto stem) { return lower.starts_with(stem); });
        if (found == stems.end() || lower.size() > longest)
            return 0;
        m_rest.remove_prefix(lower.size());
        return static_cast<int>(found - stems.begin()) + 1;
    }

    /// Takes three to five capitals.
    void skipAbbreviation() {
        const std::size_t length =
            std::min(m_rest.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), m_rest.size());
        m_rest.remove_prefix(length >= 3 && length <= 5 ? length : 0);
    }

    int month() {
        constexpr int german[] = {3, 5, 10, 12};
        const int found = word({"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep",
                                "oct", "nov", "dec", "mrz", "mai", "okt", "dez"},
                               9);
        return found > 12 ? german[found - 13] : found;
    }

private:
    std::string_view m_rest;
};

int fullYear(int year) {
    return year >= 100 ? year : year + (year < 69 ? 2000 : 1900);
}

bool setDate(Stamp& stamp, int year, int month, int day) {
    stamp.seconds = secondsAtDate(year, month, day);
    return !std::isnan(stamp.seconds);
}

constexpr std::uint32_t dottedDate = 1U << 31;

bool scanClock(StampScanner& in, Stamp& stamp) {
    const Digits first = in.digits(stamp.hasDate ? 2 : 4);
    const bool hasColons = in.take(stamp.hasDate ? ":.-" : ":") != 0;
    const Digits second = in.digits(2);
    if (first.count == 0 || second.count == 0 || second.value > 59 || !(hasColons || stamp.hasDate))
        return false;
    const bool hasThird = !hasColons || in.take(stamp.hasDate ? ":." : ":") != 0;
    const Digits third = hasThird ? in.digits(2) : Digits();
    const bool hasFraction = in.take(hasThird ? ".,:" : ".,") != 0;
    const double fraction = hasFraction ? in.fraction() : 0;
    in.skip(" ");
    const int half = in.word({"am", "pm"}, 2);
    const int hours = half == 0 ? first.value : first.value % 12 + (half - 1) * 12;
    stamp.couldBeMinutes = !hasThird && !hasFraction && half == 0 && !stamp.hasDate;
    stamp.seconds += hasFraction && !hasThird
                         ? first.value * 60 + second.value + fraction
                         : hours * 3600 + second.value * 60 + third.value + fraction;
    return third.value <= 60;
}

/// "Mar 5, 2007", "March 2007" and a spreadsheet's "Mar-07".
bool scanMonthFirst(StampScanner& in, int month, Stamp& stamp) {
    const char gap = in.take("-/");
    in.skip(". ");
    const Digits first = in.digits();
    if (first.count == 4 || (first.count == 2 && gap != 0 && in.atEnd()))
        return setDate(stamp, fullYear(first.value), month, 1);
    in.skip(",-/ ");
    // C's ctime() puts the clock before the year.
    Stamp clock;
    if (StampScanner ahead = in; scanClock(ahead, clock)) {
        in = ahead;
        const bool exists = setDate(stamp, in.digits().value, month, first.value);
        stamp.seconds += clock.seconds;
        stamp.hasClock = true;
        return exists;
    }
    const Digits year = in.digits();
    return year.count >= 2 && setDate(stamp, fullYear(year.value), month, first.value);
}

bool scanDate(StampScanner& in, Stamp& stamp) {
    if (in.word({"mon", "tue", "wed", "thu", "fri", "sat", "sun"}, 9) != 0)
        in.skip(",. ");
    if (const int month = in.month())
        return scanMonthFirst(in, month, stamp);
    const Digits first = in.digits(8);
    if (first.count == 8)
        return setDate(stamp, first.value / 10000, first.value / 100 % 100, first.value % 100);
    const char gap = in.take("-/. ");
    if (first.count == 0 || first.count == 3 || first.count > 4)
        return false;
    in.skip(" ");
    if (first.count == 4 && in.take("Q") != 0)
        return setDate(stamp, first.value, 3 * in.digits().value - 2, 1);
    if (const int month = in.month()) {
        in.skip("-/., ");
        const Digits last = in.digits();
        return first.count == 4
                   ? setDate(stamp, first.value, month, last.count == 0 ? 1 : last.value)
                   : last.count >= 2 && setDate(stamp, fullYear(last.value), month, first.value);
    }
    const Digits second = in.digits();
    if (gap == 0 || gap == ' ' || second.count == 0)
        return false;
    if (in.take({&gap, 1}) == 0)
        return gap != '.' && (first.count == 4 ? setDate(stamp, first.value, second.value, 1)
                                               : second.count == 4 &&
                                                     setDate(stamp, second.value, first.value, 1));
    const Digits third = in.digits();
    if (first.count == 4)
        return setDate(stamp, first.value, second.value, third.value);
    if (second.value < 1 || second.value > 31 || (third.count != 2 && third.count != 4))
        return false;
    stamp.openDate =
        (gap == '.' ? dottedDate : 0) | first.value << 22 | second.value << 14 | third.value;
    return true;
}

void scanZone(StampScanner& in, Stamp& stamp) {
    constexpr int hoursAhead[] = {0,  0,  0,  0, 1, 2, 1, -5, -4, -6, -5, -7,
                                  -6, -8, -7, 0, 1, 2, 3, 10, 11, 12, 13};
    in.skip(" ");
    stamp.seconds -=
        3600 * hoursAhead[in.word({"z",   "utc",  "gmt",  "cet",  "cest", "bst", "est", "edt",
                                   "cst", "cdt",  "mst",  "mdt",  "pst",  "pdt", "wet", "west",
                                   "eet", "eest", "aest", "aedt", "nzst", "nzdt"},
                                  4)];
    // Times in any other zone are taken as written.
    in.skipAbbreviation();
    if (const char sign = in.take("+-")) {
        const int hours = in.digits(2).value;
        in.take(":");
        stamp.seconds -= (sign == '-' ? -60 : 60) * (hours * 60 + in.digits(2).value);
    }
}

enum DateOrder { DayFirst, MonthFirst, YearFirst };

double openDateIn(DateOrder order, std::uint32_t date) {
    if (date == 0)
        return 0;
    const auto first = static_cast<int>(date >> 22 & 0xff);
    const auto second = static_cast<int>(date >> 14 & 0xff);
    const auto third = static_cast<int>(date & 0x3fff);
    if (order == YearFirst)
        return secondsAtDate(fullYear(first), second, third);
    return order == DayFirst ? secondsAtDate(fullYear(third), second, first)
                             : secondsAtDate(fullYear(third), first, second);
}

/// How well a column suits one order of day, month and year.
struct OrderTrial {
    DateOrder order;
    std::size_t impossible = 0;
    std::size_t jolts = 0; ///< steps unlike the step before
    double span = 0;

    OrderTrial(DateOrder tried, std::span<const double> seconds,
               std::span<const std::uint32_t> dates)
        : order(tried) {
        double last = NAN;
        double lastStep = NAN;
        for (std::size_t i = 0; i < seconds.size(); ++i) {
            const double date = openDateIn(order, dates[i]);
            impossible += std::isnan(date);
            if (std::isnan(date + seconds[i]))
                continue;
            const double step = date + seconds[i] - last;
            jolts += std::abs(step - lastStep) > std::max(0.15 * std::abs(lastStep), 3600.0);
            span += std::isnan(step) ? 0 : std::abs(step);
            last = date + seconds[i];
            lastStep = step;
        }
    }

    auto faults() const { return std::pair(impossible, jolts); }
};

} // namespace

double secondsAtDate(int year, int month, int day) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31)
        return NAN;
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    if (!date.ok())
        return NAN;
    return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) *
           secondsPerDay;
}

std::optional<Stamp> parseStamp(std::string_view text) {
    if (text.size() < 4 || text.size() > 64)
        return std::nullopt;
    StampScanner in(text);
    in.skip("['");
    const StampScanner start = in;
    Stamp stamp;
    if (scanDate(in, stamp)) {
        stamp.hasDate = true;
        in.skip("T_-, ");
    } else {
        in = start;
        const Digits days = in.digits();
        in.skip(" ");
        const bool countsDays = in.word({"day"}, 4) != 0;
        in.skip(", ");
        in = countsDays ? in : start;
        stamp = {.seconds = countsDays ? days.value * secondsPerDay : 0};
    }
    if (!in.atEnd() || !stamp.hasDate) {
        stamp.hasClock = scanClock(in, stamp);
        if (!stamp.hasClock)
            return std::nullopt;
        scanZone(in, stamp);
    }
    in.skip("]'");
    return in.atEnd() ? std::optional(stamp) : std::nullopt;
}

void settleDates(std::span<double> seconds, std::span<const std::uint32_t> openDates,
                 Progress& progress) {
    std::vector<OrderTrial> trials;
    for (const DateOrder order : {DayFirst, MonthFirst, YearFirst})
        trials.emplace_back(order, seconds, openDates);
    const bool dotted =
        std::ranges::any_of(openDates, [](std::uint32_t date) { return (date & dottedDate) != 0; });
    if (dotted && trials[DayFirst].impossible == 0)
        trials.erase(trials.begin() + MonthFirst);
    std::ranges::stable_sort(trials, [](const OrderTrial& a, const OrderTrial& b) {
        return std::pair(a.faults(), a.span) < std::pair(b.faults(), b.span);
    });
    const OrderTrial& best = trials.front();
    if (trials[1].faults() == best.faults() && trials[1].span != best.span) {
        const QString orders[] = {Text::tr("day, month, year"), Text::tr("month, day, year"),
                                  Text::tr("year, month, day")};
        progress.assume("rate",
                        Text::tr("the dates were read as %1, but could be %2", orders[best.order],
                                 orders[trials[1].order]),
                        Text::tr("if so, write them as 2024-01-31 or give --rate"));
    }
    for (std::size_t i = 0; i < seconds.size(); ++i)
        seconds[i] += openDateIn(best.order, openDates[i]);
}

void unwrapClock(std::span<double> seconds) {
    double carried = 0;
    double last = NAN;
    for (double& value : seconds) {
        const double drop = last - value;
        if (drop > 0.5 * secondsPerDay)
            carried += secondsPerDay;
        else if (drop > 0.45 * secondsPerDay && last >= 0.5 * secondsPerDay)
            carried += 0.5 * secondsPerDay;
        else if (drop > 3500 && last < 3600)
            carried += 3600;
        last = std::isnan(value) ? last : value;
        value += carried;
    }
}

} // namespace phasor
