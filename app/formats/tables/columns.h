#pragma once

#include "app/formats/input.h"
#include "app/formats/tables/layout.h"

#include <array>
#include <map>

namespace phasor {

/// What a column was used for.
enum class ColumnRole { Unused, Axis, Values, Grouping };

struct Column {
    std::size_t index = 0; ///< its place in the file, from 0
    ColumnType type = ColumnType::Number;
    Heading heading;
    /// NaN where there is none. Stamps are seconds, and a label is a number that stands for it.
    std::vector<double> values;
    std::map<double, QString> labels; ///< the first 200,000
    Stamp firstStamp;
    ColumnRole role = ColumnRole::Unused;
    std::size_t perRow = 1; ///< as in Readings
    std::size_t skippedRows = 0;

    /// Its name, or "column 3".
    QString title() const;
};

/// What was made of a table's columns, which are given by their places in the file.
struct TableUse {
    int axisColumn = -1;
    std::array<int, 2> coordinateColumns = {-1, -1};
    QStringList channels; ///< all that a signal could have

    // Only where `isDetailed` asks for them.
    bool isDetailed = false;
    std::vector<double> positions; ///< of each row on the axis, in its unit, if all share one
    bool hasDates = false;
    bool countsYears = false;
    std::vector<std::size_t> pointRows; ///< of all strokes' points in turn
};

/// A table's rows, parsed. Columns without any value are left out.
struct Columns {
    std::vector<Column> all;
    std::size_t rows = 0;
    std::vector<std::size_t> breaks; ///< the rows that follow a blank line or a line of text

    QStringList withoutValues; ///< the names of the columns that were left out

    TableUse use;

    /// By name or by 1-based place in the file. Throws an Error that lists the choices.
    Column& find(const QString& wanted);
};

/// Calls `take` with the cells of each row that readColumns() reads.
void forEachRow(const TableLayout& layout, const Progress& progress,
                const std::function<void(const Fields& cells, std::size_t row)>& take);

/// Reads columns of numbers again, as the text that they are written in.
void readAsLabels(const std::vector<Column*>& columns, const TableLayout& layout,
                  const Progress& progress);

/// Warns of every line and cell that it had to leave out, naming the first.
Columns readColumns(const TableLayout& layout, const Input& input, Progress& progress);

} // namespace phasor
