#include "app/data/limits.h"
#include "app/data/numbers.h"
#include "app/formats/strokes/readers.h"
#include "app/formats/tables/table_reader.h"
#include "app/report/table.h"

#include <algorithm>
#include <cmath>

namespace phasor {
namespace {

bool isCalled(const Column& column, const QString& pattern) {
    return plainWords(column.heading.name).contains(compiled("^(" + pattern + ")$"));
}

/// Picks out the columns of a table of pen positions.
struct PenColumns {
    Column* x = nullptr;
    Column* y = nullptr;
    Column* pressure = nullptr;
    Column* time = nullptr;
    Column* closed = nullptr;
    Column* drawing = nullptr;
    Column* down = nullptr;    ///< 0 while the pen is lifted
    Column* lifts = nullptr;   ///< 1 on a stroke's last point
    Column* number = nullptr;  ///< counts each stroke's points
    std::vector<Column*> keys; ///< a stroke ends where one of these changes

    PenColumns(Columns& table, const ReadOptions& options) : m_table(table) {
        if (options.channels.size() == 2) {
            (x = &table.find(options.channels[0]))->role = ColumnRole::Values;
            (y = &table.find(options.channels[1]))->role = ColumnRole::Values;
        } else if (!options.channels.isEmpty()) {
            throw Error("the table holds strokes, which take two channels, x and y; to read one "
                        "column, give --as signal");
        }
        for (const QString& form : {QString("%1"), QString(".* %1|%1 .*")}) {
            x = x != nullptr ? x : claim(form.arg('x'), ColumnRole::Values);
            y = y != nullptr ? y : claim(form.arg('y'), ColumnRole::Values);
        }
        pressure = claim("p|f|force|(.* )?pressure|druck", ColumnRole::Values);
        closed = claim("closed", ColumnRole::Grouping);
        down = claim("(is )?(pen )?down|pen( state| status)?|button|touch|contact",
                     ColumnRole::Grouping);
        lifts = claim("(pen )?(up|lift)|eos|end of stroke", ColumnRole::Grouping);
        number = claim("(coord|point|vertex|landmark)( id| index| no)?|idx|index|i|n",
                       ColumnRole::Unused);
        for (Column& column : table.all)
            if (column.role == ColumnRole::Unused && column.type != ColumnType::Label &&
                time == nullptr &&
                (column.type == ColumnType::Stamp ||
                 axisNameOf(column.heading.name) == AxisName::Time))
                (time = &column)->role = ColumnRole::Axis;
        findKeys();
        findUnnamedCoordinates();
    }

private:
    Column* claim(const QString& pattern, ColumnRole role) {
        for (Column& column : m_table.all)
            if (column.role == ColumnRole::Unused && column.type == ColumnType::Number &&
                isCalled(column, pattern)) {
                column.role = role;
                return &column;
            }
        return nullptr;
    }

    void findKeys() {
        const QString wholes = "(drawing|specimen|sample|gesture|character|glyph)( id| index| no)?";
        const QString parts = "(stroke|path|trace|contour|outline|curve|line|shape|segment|polygon|"
                              "part|track|group|object)( ?id| ?idx| index| no| number)?";
        const auto numeric = std::ranges::count_if(
            m_table.all, [](const Column& column) { return column.type == ColumnType::Number; });
        for (Column& column : m_table.all) {
            if (column.role != ColumnRole::Unused || &column == number)
                continue;
            std::size_t changes = 0;
            for (std::size_t row = 1; row < m_table.rows; ++row)
                changes += column.values[row] != column.values[row - 1];
            const bool mayGroup = column.type == ColumnType::Label
                                      ? isCalled(column, "|label|name|class|(.* )?id")
                                  : column.heading.name.isEmpty()
                                      ? numeric > 2 && std::ranges::is_sorted(column.values)
                                      : isCalled(column, "(.* )?id|label");
            if (isCalled(column, parts + "|drawing") ||
                (changes * 3 < m_table.rows && (mayGroup || isCalled(column, wholes)))) {
                keys.push_back(&column);
                column.role = ColumnRole::Grouping;
                drawing = isCalled(column, wholes) ? &column : drawing;
            }
        }
    }

    void findUnnamedCoordinates() {
        for (Column** coordinate : {&x, &y}) {
            *coordinate = *coordinate != nullptr ? *coordinate : claim(".*", ColumnRole::Values);
            if (*coordinate == nullptr || (*coordinate)->type != ColumnType::Number)
                throw Error("strokes need two columns of numbers; name them x and y, or choose "
                            "them with --channel");
        }
    }

    Columns& m_table;
};

bool startsStroke(const PenColumns& pen, std::size_t row) {
    const auto changes = [row](const Column* key) {
        return !std::isnan(key->values[row]) && key->values[row] != key->values[row - 1] &&
               (!std::isnan(key->values[row - 1]) || row > 1);
    };
    return row == 0 || std::ranges::any_of(pen.keys, changes) ||
           (pen.lifts != nullptr && pen.lifts->values[row - 1] > 0) ||
           (pen.number != nullptr && pen.number->values[row] < pen.number->values[row - 1]);
}

/// A channel with holes is of no use to a stroke.
void dropIncomplete(std::vector<double>& values, const Column* column, Progress& progress) {
    const std::size_t missing =
        std::ranges::count_if(values, [](double value) { return std::isnan(value); });
    if (missing > 0 && missing < values.size())
        progress.warn("'%1' was left out of strokes in which some of it is missing",
                      column->title());
    if (missing > 0)
        values.clear();
}

/// Takes the columns that have one value for each stroke, whose rows are `spans`.
void takeLabels(Strokes& drawing, const Columns& table, const PenColumns& pen,
                const std::vector<std::pair<std::size_t, std::size_t>>& spans) {
    for (const Column& column : table.all) {
        const auto isConstant = [&](const std::pair<std::size_t, std::size_t>& rows) {
            return std::all_of(&column.values[rows.first], &column.values[rows.second] + 1,
                               [&](double value) {
                                   return value == column.values[rows.first] || std::isnan(value);
                               });
        };
        if ((column.role != ColumnRole::Unused && std::ranges::count(pen.keys, &column) == 0) ||
            column.type == ColumnType::Stamp || isCalled(column, "|stroke|drawing") ||
            spans.size() == table.rows || !std::ranges::all_of(spans, isConstant))
            continue;
        drawing.labelNames << nameWithUnit(column.heading.name, column.heading.unit);
        for (std::size_t i = 0; i < spans.size(); ++i) {
            const double value = column.values[spans[i].first];
            const auto text = column.labels.find(value);
            drawing.strokes[i].labels << (std::isnan(value)             ? QString()
                                          : text != column.labels.end() ? text->second
                                                                        : exactNumber(value));
        }
    }
}

void setTimeUnit(Strokes& drawing, const Column& time) {
    const auto unit = knownUnit(time.heading.unit);
    if (time.type != ColumnType::Stamp && !(unit && unit->base == "s"))
        return;
    const double scale = unit && time.type != ColumnType::Stamp ? unit->scale : 1;
    drawing.timeUnit = scale == 1e-3 ? "ms" : "s";
    for (Stroke& stroke : drawing.strokes)
        for (double& value : stroke.time)
            value *= scale == 1e-3 ? 1 : scale;
}

} // namespace

bool namesStrokes(const Columns& table) {
    const auto has = [&](const char* name) {
        return std::ranges::any_of(table.all, [&](const Column& column) {
            const auto unit = knownUnit(column.heading.unit);
            return column.type == ColumnType::Number &&
                   column.heading.name.compare(name, Qt::CaseInsensitive) == 0 &&
                   (!unit || unit->base == "m" || unit->base == "px" || unit->base == "°" ||
                    unit->base == "deg" || unit->base == "%");
        });
    };
    const auto hasOneOf = [&](const char* names) {
        return std::ranges::any_of(table.all,
                                   [&](const Column& column) { return isCalled(column, names); });
    };
    // A lock-in amplifier writes its X and Y beside the same in polar form.
    const bool hasPolarForm =
        hasOneOf("r|mag|magnitude|amplitude") && hasOneOf("theta|θ|phi|phase");
    return has("x") && has("y") && !has("z") && !hasPolarForm;
}

Strokes strokesFromTable(Columns& table, const TableLayout& layout, const ReadOptions& options,
                         Progress& progress) {
    checkPointCount(static_cast<double>(table.rows));
    const PenColumns pen(table, options);
    // Names that look like numbers are still names: 1.1 is not 1.10, nor 007 7.
    std::vector<Column*> names;
    for (Column& column : table.all)
        if (column.type == ColumnType::Number && !isCalled(column, "|stroke|drawing") &&
            &column != pen.number &&
            (column.role == ColumnRole::Unused || std::ranges::count(pen.keys, &column) > 0))
            names.push_back(&column);
    readAsLabels(names, layout, progress);
    table.use.coordinateColumns = {static_cast<int>(pen.x->index), static_cast<int>(pen.y->index)};
    // Without a column that says so, a blank line or a row without a position lifts the pen.
    const bool gapsLift = pen.keys.empty() && table.breaks.size() * 2 < table.rows;
    Strokes drawing;
    std::map<double, int> drawings;
    std::vector<std::pair<std::size_t, std::size_t>> spans; // each stroke's first row and its last
    std::size_t unplaced = 0;
    bool lifted = true;
    for (std::size_t row = 0; row < table.rows; ++row) {
        const Point point(pen.x->values[row], pen.y->values[row]);
        lifted |=
            startsStroke(pen, row) || (gapsLift && std::ranges::binary_search(table.breaks, row));
        const bool isUp = pen.down != nullptr && pen.down->values[row] == 0;
        if (isUp || std::isnan(point.real() + point.imag())) {
            const bool isGap = std::isnan(point.real()) && std::isnan(point.imag()) && gapsLift;
            lifted |= isUp || isGap;
            unplaced += !isUp && !isGap;
            continue;
        }
        if (std::exchange(lifted, false)) {
            Stroke& stroke = drawing.strokes.emplace_back();
            spans.emplace_back(row, row);
            stroke.closed = pen.closed != nullptr && pen.closed->values[row] > 0;
            if (pen.drawing != nullptr && !std::isnan(pen.drawing->values[row]))
                stroke.drawing =
                    drawings.emplace(pen.drawing->values[row], drawings.size()).first->second;
        }
        Stroke& stroke = drawing.strokes.back();
        stroke.points.push_back(point);
        spans.back().second = row;
        if (table.use.isDetailed)
            table.use.pointRows.push_back(row);
        if (pen.pressure != nullptr)
            stroke.pressure.push_back(pen.pressure->values[row]);
        if (pen.time != nullptr)
            stroke.time.push_back(pen.time->values[row]);
    }
    if (unplaced > 0)
        progress.warn("%1 rows without both x and y were left out", unplaced);
    if (gapsLift && !table.breaks.empty())
        progress.warn("%1 breaks between the rows were read as lifts of the pen",
                      table.breaks.size());
    for (Stroke& stroke : drawing.strokes) {
        checkCoordinates(stroke);
        stroke.closed = pen.closed != nullptr ? stroke.closed : looksClosed(stroke.points);
        dropIncomplete(stroke.pressure, pen.pressure, progress);
        dropIncomplete(stroke.time, pen.time, progress);
    }
    const std::vector<double>& x = pen.x->values;
    if (!options.kind && x.size() >= 32 &&
        std::ranges::adjacent_find(x, std::greater_equal()) == x.end())
        progress.assume("kind", Text::tr("columns named x and y were read as a stroke"),
                        Text::tr("for y as a function of x, give --as signal"));
    takeLabels(drawing, table, pen, spans);
    if (pen.x->heading.unit == pen.y->heading.unit && sizeIn("m", pen.x->heading.unit) > 0)
        drawing.unit = unitSymbol(pen.x->heading.unit);
    normalisePressure(drawing);
    if (pen.time != nullptr)
        setTimeUnit(drawing, *pen.time);
    return drawing;
}

} // namespace phasor
