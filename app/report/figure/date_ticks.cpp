#include "app/report/figure/date_ticks.h"

#include "app/data/units.h"
#include "app/data/utc.h"

#include <QDateTime>

namespace phasor {
namespace {

QDateTime momentOf(double seconds) {
    return QDateTime::fromMSecsSinceEpoch(std::llround(1e3 * seconds), utc());
}

double firstReaching(double least, std::initializer_list<double> steps) {
    return *std::min(std::ranges::lower_bound(steps, least), steps.end() - 1);
}

std::vector<Tick> monthTicks(double low, double high, double leastMonths) {
    const auto step =
        static_cast<int>(firstReaching(leastMonths, {1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200}));
    const QDate start = momentOf(low).date();
    std::vector<Tick> ticks;
    for (int month = (12 * start.year() + start.month() - 1) / step * step; ticks.size() < 100;
         month += step) {
        const QDate date(month / 12, month % 12 + 1, 1);
        const auto seconds = static_cast<double>(date.startOfDay(utc()).toSecsSinceEpoch());
        if (!date.isValid() || seconds > high)
            break;
        if (seconds >= low)
            ticks.push_back({seconds, date.toString(step < 12 ? "yyyy-MM" : "yyyy")});
    }
    return ticks;
}

} // namespace

std::vector<Tick> dateTicks(double low, double high, double mostLabels) {
    constexpr double day = secondsPerDay;
    const double least = (high - low) / mostLabels;
    if (least > 21 * day)
        return monthTicks(low, high, 12 * least / secondsPerYear);
    const double step = firstReaching(
        least, {0.001,   0.002,   0.005,   0.01,    0.02,     0.05,    0.1,   0.2,     0.5,
                1,       2,       5,       10,      15,       30,      60,    120,     300,
                600,     900,     1800,    3600,    7200,     10800,   21600, day / 2, day,
                2 * day, 3 * day, 4 * day, 7 * day, 14 * day, 21 * day});
    const char* clock = step < 1 ? "HH:mm:ss.zzz" : step < 60 ? "HH:mm:ss" : "HH:mm";
    std::vector<Tick> ticks;
    const double first = std::ceil(low / step);
    for (int i = 0; i < 100 && (first + i) * step <= high; ++i) {
        const double seconds = (first + i) * step;
        const bool isMidnight = step >= 3600 && std::fmod(seconds, day) == 0;
        ticks.push_back({seconds, isMidnight ? dayOf(seconds) : momentOf(seconds).toString(clock)});
    }
    return ticks;
}

QString dayOf(double seconds) {
    return momentOf(seconds).date().toString(Qt::ISODate);
}

} // namespace phasor
