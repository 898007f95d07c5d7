#include "app/formats/tables/axis_column.h"

#include "app/data/numbers.h"
#include "app/data/quantile.h"

#include <algorithm>

namespace phasor {
namespace {

/// How a column's values move from row to row, judged from its start.
struct Course {
    double steps = 0;
    double rises = 0;
    double falls = 0;
    double unitSteps = 0;
    double likeTheLast = 0; ///< moves within a fifth of the move before
    double typicalStep = 0;
    double first = NAN;
    bool isWhole = true;

    explicit Course(const Column& column) {
        std::vector<double> moves;
        double last = NAN;
        for (const double value :
             std::span(column.values).first(std::min<std::size_t>(column.values.size(), 200'000))) {
            if (std::isnan(value))
                continue;
            isWhole &= value == std::floor(value);
            const double step = value - std::exchange(last, value);
            if (std::isnan(step)) {
                first = value;
                continue;
            }
            ++steps;
            rises += step > 0;
            falls += step < 0;
            unitSteps += step == 1;
            if (step != 0) {
                likeTheLast += moves.empty() || std::abs(std::abs(step) / moves.back() - 1) < 0.2;
                moves.push_back(std::abs(step));
            }
        }
        typicalStep = medianOf(std::move(moves));
    }

    double moves() const { return rises + falls; }
    bool advances(double share = 0.7) const {
        return moves() > 0 && std::max(rises, falls) >= share * moves();
    }
    bool isCoarse() const { return moves() < 0.9 * steps; }
    bool isEven() const {
        return advances(0.9) && likeTheLast >= 0.7 * moves() && moves() >= std::min(steps, 4.0);
    }
    bool counts() const { return isWhole && steps > 0 && unitSteps >= 0.8 * steps; }
};

std::optional<ScaledUnit> unitOfColumn(const Column& column) {
    if (!column.heading.unit.isEmpty())
        return knownUnit(column.heading.unit);
    // A name may be the unit, or hold it: "Second", "millis", "seconds_elapsed", "timeMs".
    static const QRegularExpression runTogether("^(time|timestamp|t)(?=[mun]s$)");
    const QStringList words =
        plainWords(column.heading.name).replace(runTogether, "time ").split(' ');
    for (const QString& word : words) {
        auto unit = knownUnit(word);
        if (unit && unit->base == "s" &&
            (words.size() == 1
                 ? word.size() > 1 || word == "s"
                 : axisNameOf(column.heading.name) == AxisName::Time && word != "day"))
            return unit;
    }
    return std::nullopt;
}

bool looksLikeEpoch(double value) {
    for (const double perSecond : {1.0, 1e3, 1e6, 1e9})
        if (value / perSecond > 6e8 && value / perSecond < 4e9)
            return true;
    return false;
}

bool isSampleCounter(const Column& column, const Course& course) {
    const QString& name = column.heading.name;
    if (column.type != ColumnType::Number || !course.counts() || unitOfColumn(column) ||
        looksLikeEpoch(course.first))
        return false;
    return name.isEmpty() || axisNameOf(name) == AxisName::Counter ||
           axisNameOf(column.heading.unit) == AxisName::Counter || plainWords(name) == "x";
}

/// From worst to best.
enum class AxisRank { None, Counter, Guess, CoarseTime, Distance, BareTime, Time };

AxisRank rankAsAxis(const Column& column, bool leads) {
    if (column.type == ColumnType::Label || column.role != ColumnRole::Unused)
        return AxisRank::None;
    const AxisName name = axisNameOf(column.heading.name);
    const auto unit = unitOfColumn(column);
    const bool inSeconds = unit && unit->base == "s";
    const bool inMetres = unit && unit->base == "m";
    if (column.type == ColumnType::Number && !leads && name == AxisName::None && !inSeconds)
        return AxisRank::None;
    if (plainWords(column.heading.name).contains(compiled("^(ch|chan|channel|ai)$")))
        return AxisRank::None;
    const Course course(column);
    if (column.type == ColumnType::Stamp)
        return course.moves() == 0 ? AxisRank::None
               : course.isCoarse() ? AxisRank::CoarseTime
                                   : AxisRank::Time;
    if (isSampleCounter(column, course) && (leads || course.steps >= 8))
        return AxisRank::Counter;
    // A "T" may be a temperature, and an interval in ms is no clock.
    const bool plainlyTime =
        leads && plainWords(column.heading.name).contains(compiled("^time ?(stamp)?$"));
    if ((inSeconds || (name == AxisName::Time && !unit)) &&
        (plainlyTime ? course.moves() > 0
                     : course.advances(name == AxisName::Time && leads ? 0.7 : 0.95)))
        return course.isCoarse() ? AxisRank::CoarseTime
               : inSeconds       ? AxisRank::Time
                                 : AxisRank::BareTime;
    if (inMetres && (name == AxisName::Distance || leads) && !course.isCoarse() &&
        (course.isEven() || (leads && name == AxisName::Distance && course.advances(0.98))))
        return AxisRank::Distance;
    const bool runsOn = course.advances(0.97) && course.rises > course.falls && !course.isCoarse();
    const bool mayBeAxis = column.heading.name.isEmpty() || name != AxisName::None;
    return leads && (course.isEven() || (runsOn && mayBeAxis)) ? AxisRank::Guess : AxisRank::None;
}

/// Whether `column` is the axis of another block, given the first block's.
bool startsBlock(const Column& column, const Column& axis, const Column& before) {
    if (column.type != axis.type || column.role != ColumnRole::Unused ||
        plainWords(column.heading.name) != plainWords(axis.heading.name))
        return false;
    const Course course(column);
    if (!axis.heading.name.isEmpty())
        return course.advances(0.9);
    return &before != &axis &&
           (column.values.front() == axis.values.front() || column.index > before.index + 1) &&
           course.isEven();
}

/// A column without a name that rises evenly, wherever it stands among the first few.
Column* unnamedRamp(Columns& table) {
    for (Column& column : std::span(table.all).first(std::min<std::size_t>(table.all.size(), 8))) {
        if (column.type != ColumnType::Number || column.role != ColumnRole::Unused ||
            !column.heading.name.isEmpty())
            continue;
        const Course course(column);
        if (course.isEven() && course.rises == course.steps && course.steps >= 16 &&
            !course.counts())
            return &column;
    }
    return nullptr;
}

/// An unnamed column right after the date that tells its time again, in hours or days.
bool restatesClock(const Column& column, const Column& axis) {
    if (axis.type != ColumnType::Stamp || column.type != ColumnType::Number ||
        !column.heading.name.isEmpty())
        return false;
    const Course course(column);
    const double seconds = Course(axis).typicalStep / course.typicalStep;
    return course.isEven() &&
           (std::abs(seconds / 3600 - 1) < 0.05 || std::abs(seconds / secondsPerDay - 1) < 0.05);
}

/// A local clock goes through an hour twice at the end of summer time, and may have skipped one
/// at its start.
void undoSummerTime(std::vector<double>& seconds, Progress& progress) {
    constexpr double hour = 3600;
    const auto shiftAt = [&](std::size_t row) {
        const double step = seconds[row - 1] - seconds[row - 2];
        const double excess = seconds[row] - seconds[row - 1] - step;
        const double clock = std::fmod(seconds[row], secondsPerDay);
        const bool fits = step > 0 && step < hour && clock <= 4 * hour &&
                          std::abs(std::abs(excess) - hour) < step / 2 &&
                          std::abs(seconds[row + 1] - seconds[row] - step) < step / 2;
        return fits ? std::copysign(hour, -excess) : 0;
    };
    std::map<std::size_t, double> shifts;
    for (std::size_t row = 2; row + 1 < seconds.size(); ++row)
        if (const double shift = shiftAt(row); shift != 0)
            shifts[row] = shift;
    if (std::ranges::none_of(shifts, [](const auto& shift) { return shift.second > 0; }))
        return;
    double total = 0;
    for (std::size_t row = 0; row < seconds.size(); ++row)
        seconds[row] += total += shifts.contains(row) ? shifts[row] : 0;
    progress.warn("the clock goes back by an hour, which was taken for the end of summer time");
}

void interpretStamps(Column& column, AxisHints& hints, Progress& assumptions) {
    hints.isCalendar = column.firstStamp.hasDate;
    if (column.firstStamp.couldBeMinutes) {
        const QString heading = (column.heading.name + ' ' + column.heading.unit).toLower();
        if (heading.contains("m:s") || heading.contains("min:s"))
            hints.scale = 1.0 / 60;
        else if (!heading.contains("h:m"))
            assumptions.assume("rate",
                               Text::tr("times such as 12:34 were read as hours and minutes"),
                               Text::tr("if they are minutes and seconds, give --rate"));
    }
    hints.isCalendar ? undoSummerTime(column.values, assumptions) : unwrapClock(column.values);
}

/// As a sensor's or a camera's, in Hz. Nobody logs so many times a day.
bool isUsualRate(double rate) {
    const auto isDoubled = [&](double base) {
        return rate > 0.999 * base && std::abs(std::remainder(std::log2(rate / base), 1.0)) < 1e-3;
    };
    return isDoubled(16) || (isDoubled(30) && rate < 250);
}

/// Carries on a clock that overflows its 16 or more bits.
void unwrapOverflows(Column& column, const Course& course, Progress& progress) {
    double carried = 0;
    double last = NAN;
    for (double& value : column.values) {
        if (const double drop = last - value; drop > 0x1p15) {
            const double range = std::exp2(std::ceil(std::log2(drop + 1)));
            carried += range - drop <= 4 * course.typicalStep && drop > 0.9 * range ? range : 0;
        }
        last = std::isnan(value) ? last : value;
        value += carried;
    }
    if (carried > 0)
        progress.warn("'%1' overflows and starts again; it was read as one clock", column.title());
}

/// What a clock that names no unit is taken to count.
struct ClockGuess {
    double scale = 1;
    QString meaning;
    bool isDoubtful = true;
    QString unit = "s";
};

/// By the size of its first value, where that would be a date.
std::optional<ClockGuess> guessEpoch(const QString& words, const Course& course) {
    const bool saysEpoch = words.contains(compiled("epoch|unix|utc"));
    const auto counts = [&](double scale) {
        return course.first * scale > 6e8 && course.first * scale < 4e9;
    };
    if (counts(1e-3))
        return {{1e-3, Text::tr("milliseconds since 1970"), !saysEpoch}};
    if (counts(1e-6))
        return {{1e-6, Text::tr("microseconds since 1970"), !saysEpoch}};
    if (counts(1e-9))
        return {{1e-9, Text::tr("nanoseconds since 1970"), false}};
    // A count of milliseconds or microseconds since a device started can be as large.
    if (counts(1))
        return {
            {1, Text::tr("seconds since 1970"),
             course.isWhole && course.typicalStep > 1 && std::fmod(course.typicalStep, 60) != 0}};
    return std::nullopt;
}

std::optional<ClockGuess> guessCalendar(const QString& words, const Course& course) {
    const bool isDate = words.contains(compiled("date|datum|year|jahr"));
    const double step = course.typicalStep;
    if (words.endsWith("jd") || words.contains("julian"))
        return {{secondsPerDay, Text::tr("Julian days"), false}};
    if ((isDate && course.first > 1000 && course.first < 2200) ||
        (words.isEmpty() && course.first > 1600 && course.first < 2200 &&
         std::abs(12 * step - 1) < 0.1))
        return {{secondsPerYear, Text::tr("years"), !isDate}};
    // A spreadsheet's days since 2000, whose step is whole seconds and no round number.
    const bool stepsInSeconds = course.first > 36526 && course.first < 55000 && !course.isWhole &&
                                step < 0.5 &&
                                std::abs(std::remainder(std::log10(step), 1.0)) > 1e-3 &&
                                std::abs(std::remainder(step * secondsPerDay, 1.0)) < 0.02 &&
                                std::abs(std::remainder(step, 1e-3)) > 1e-7;
    if (!isDate && stepsInSeconds && isUsualRate(1 / step))
        return {{1, Text::tr("time in seconds")}};
    if (stepsInSeconds || (isDate && course.first > 3000 && course.first < 8e5))
        return {{secondsPerDay, Text::tr("a spreadsheet's count of days")}};
    return std::nullopt;
}

ClockGuess guessClock(const Column& column, const Course& course, const StatedAxis& stated) {
    const QString words = plainWords(column.heading.name + ' ' + column.heading.unit);
    const AxisName name = axisNameOf(column.heading.name);
    const auto statedUnit = knownUnit(stated.unit);
    for (const double scale : {1.0, 1e-3, 1e-6, 1e-9})
        if (stated.step && (stated.stepHasUnit || !statedUnit) &&
            std::abs(course.typicalStep * scale / *stated.step - 1) < 0.3)
            return {scale, Text::tr("steps of %1, to match the header", withUnit(scale, "s")),
                    false};
    for (const auto guess : {guessEpoch, guessCalendar})
        if (const auto found = guess(words, course))
            return *found;
    if (statedUnit && (statedUnit->base == "s" || statedUnit->base == "m"))
        return {statedUnit->scale, Text::tr("%1, as the header says", stated.unit),
                statedUnit->scale != 1 && statedUnit->base == "s", statedUnit->base};
    if (course.isWhole && course.first > 1e11 && course.typicalStep > 1e5)
        return {1e-9, Text::tr("nanoseconds")};
    if (course.isWhole && words.contains("stamp") && course.typicalStep > 1 &&
        course.typicalStep <= 1000 && std::fmod(course.typicalStep, 60) != 0)
        return {1e-3, Text::tr("milliseconds")};
    if (name == AxisName::Distance && words.size() > 1)
        return {1, Text::tr("distance"), true, "unit"};
    const bool couldBeModifiedJulian = course.first > 40000 && course.first < 70000;
    return {1, Text::tr("time in seconds"),
            course.isWhole || couldBeModifiedJulian || course.typicalStep > 1 ||
                !column.heading.unit.isEmpty() || name != AxisName::Time};
}

} // namespace

std::vector<Column*> chooseAxisColumns(Columns& table, const QString& wanted,
                                       const StatedAxis& stated) {
    const auto isNumbers = [](const Column& column) {
        return column.type == ColumnType::Number && column.role == ColumnRole::Unused;
    };
    if (wanted.compare("none", Qt::CaseInsensitive) == 0)
        return {};
    const auto couldBeChannel = [&](const Column& column) {
        const AxisRank rank = rankAsAxis(column, &column == table.all.data());
        return isNumbers(column) && (rank == AxisRank::None || rank == AxisRank::Guess);
    };
    if (!table.withoutValues.isEmpty() && std::ranges::none_of(table.all, couldBeChannel))
        throw Error("'%1' has no values", table.withoutValues.first());
    const bool isLone = table.all.size() == 1;
    Column* axis = wanted.isEmpty() ? nullptr : &table.find(wanted);
    if (axis != nullptr && axis->type == ColumnType::Label)
        throw Error("'%1' holds neither numbers nor dates that Phasor knows ('%2'); choose another "
                    "axis column",
                    axis->title(), axis->labels.begin()->second);

    std::vector<AxisRank> ranks;
    AxisRank best = AxisRank::None;
    bool leads = true;
    for (Column& column : table.all) {
        const AxisRank rank =
            ranks.emplace_back(isLone ? AxisRank::None : rankAsAxis(column, leads));
        const bool isLast =
            std::none_of(&column + 1, table.all.data() + table.all.size(), isNumbers);
        // The only channel there is cannot be the axis, however straight it runs.
        if (leads && isLast && column.type == ColumnType::Number &&
            (rank == AxisRank::Guess || std::none_of(table.all.data(), &column, isNumbers)))
            ranks.back() = AxisRank::None;
        if (wanted.isEmpty() && ranks.back() > best)
            std::tie(axis, best) = std::pair(&column, ranks.back());
        leads &= column.type == ColumnType::Label || rank == AxisRank::Counter;
    }
    if (axis == nullptr && !isLone && !stated.step)
        axis = unnamedRamp(table);
    // A rate in the header is better evidence than a column that happens to rise.
    if (best == AxisRank::Guess && stated.step && !Course(*axis).isEven())
        return {};
    if (axis == nullptr)
        return {};

    std::vector<Column*> axes = {axis};
    for (Column* column = axis + 1; column < table.all.data() + table.all.size(); ++column)
        if (table.all.size() < 1000 && startsBlock(*column, *axis, column[-1]))
            axes.push_back(column);
    for (Column* column : axes)
        column->role = ColumnRole::Axis;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        const bool repeatsAxis =
            ranks[i] == AxisRank::Guess && table.all[i].heading.name.isEmpty() && wanted.isEmpty();
        if (ranks[i] != AxisRank::None && ranks[i] != AxisRank::Distance &&
            (ranks[i] != AxisRank::Guess || repeatsAxis) &&
            std::ranges::count_if(table.all, isNumbers) > 1)
            table.all[i].role = ColumnRole::Axis;
    }
    if (const auto next = std::ranges::find_if(table.all, isNumbers);
        std::ranges::count_if(table.all, isNumbers) > 1 && restatesClock(*next, *axis))
        next->role = ColumnRole::Axis;
    return axes;
}

AxisHints interpretAxis(Column& column, const StatedAxis& stated, const QString& givenUnit,
                        Progress& assumptions) {
    AxisHints hints{"s", stated.step};
    const auto unit = unitOfColumn(column);
    const bool statesUnit = unit || column.type == ColumnType::Stamp;
    if (const auto given = knownUnit(givenUnit);
        given && statesUnit && !(unit && unit->base == given->base && unit->scale == given->scale))
        assumptions.warn("'%1' has its own unit, so --axis-unit was not used", column.title());
    if (column.type == ColumnType::Stamp) {
        interpretStamps(column, hints, assumptions);
        return hints;
    }
    const Course course(column);
    if (isSampleCounter(column, course) && givenUnit.isEmpty())
        return {};
    if (course.isWhole)
        unwrapOverflows(column, course, assumptions);
    if (!statesUnit && !givenUnit.isEmpty())
        return axisIn(givenUnit);
    if (!statesUnit && stated.isWavelength)
        return axisIn("nm");
    const AxisName name = axisNameOf(column.heading.name);
    if (unit && unit->base == "s") {
        hints.scale = unit->scale;
    } else if (!column.heading.unit.isEmpty() && (unit || name != AxisName::Time)) {
        hints = {column.heading.unit};
        if (!unit && column.heading.unit.contains(compiled("[À-ÿ]{2}|^[à-ÿ]$")))
            assumptions.warn("the axis's unit reads '%1', so the file's encoding may not be one "
                             "that Phasor reads; save it as UTF-8, or give --axis-unit",
                             column.heading.unit);
        else if (name != AxisName::Distance && !(unit && unit->base == "m"))
            assumptions.assume("axis_column", Text::tr("'%1' was read as the axis", column.title()),
                               Text::tr("to have it as a channel, give --axis-column none"));
    } else {
        const ClockGuess guess = guessClock(column, course, stated);
        hints.unit = guess.unit;
        hints.scale = guess.scale;
        assumptions.assume(
            "axis_unit",
            Text::tr("'%1' names no unit and was read as %2", column.title(), guess.meaning),
            guess.isDoubtful
                ? Text::tr("if that is wrong, give --axis-unit, --rate or --axis-column")
                : QString());
    }
    return hints;
}

} // namespace phasor
