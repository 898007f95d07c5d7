#pragma once

#include "app/formats/output.h"

namespace phasor {

/// The data alone: a signal gives time and its channels, strokes give stroke, x, y and whatever
/// else they have, and an image gives a matrix of its first page, colour as luma. It refers to
/// `data`.
Table dataTable(const Data& data, Progress& progress);

/// How the metadata names those, among what other formats cannot hold.
QString headerLinesName();

/// Whether what the metadata names so is in the plain table after all.
bool isInPlainTable(const QString& name);

/// Under the source's extension it is the source's table with new values. Otherwise it is
/// dataTable() at the source's own rows, followed by its other columns.
void writeAsTable(const Data& data, const Output& output, Progress& progress);

/// Calls `take` with the plain table.
void withPlainTable(const Data& data, const Output& output, Progress& progress,
                    const std::function<void(const Table&)>& take);

struct NewCell {
    std::size_t line;
    std::size_t column;
    double value;
};

/// The changes to a table that was made from a sheet, counted from 0. None where the result no
/// longer has a value for each of the table's.
std::optional<std::vector<NewCell>> newCellsOf(const Data& data, const Output& output,
                                               Progress& progress);

/// New values for some of a column's rows. NaN, or the end of the list, leaves a cell as it is.
struct NewColumn {
    std::vector<double> values;
    double magnitude = 0; ///< of their swing, which settles their digits
    QString unit;

    void set(std::size_t row, double value) {
        if (row >= values.size())
            values.resize(row + 1, NAN);
        values[row] = value;
    }
};

/// Writes the original table again with new values in those of its columns.
void rewriteTable(const std::map<std::size_t, NewColumn>& columns, const Output& output,
                  Progress& progress);

} // namespace phasor
