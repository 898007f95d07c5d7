#pragma once

#include "app/formats/tables/columns.h"

// What a parsed table stands for. Each takes the values out of the columns and gives them roles.

namespace phasor {

/// How a table was understood, for showing to the user.
struct TableOutline {
    struct Entry {
        QString name; ///< "column 3" where it has none
        QString unit;
        ColumnType type = ColumnType::Unused;
        ColumnRole role = ColumnRole::Unused;
    };

    Dialect dialect;
    std::vector<Entry> columns;                            ///< one for each in the file
    std::vector<std::pair<std::size_t, QStringList>> rows; ///< the first lines' numbers and cells
    TableUse use;
};

/// Reads delimited text as a signal, strokes or an image, inferring what the options leave open.
/// `text` is part of `input` or was converted from it. `outline` is filled as far as reading gets.
Data readTable(std::string_view text, const Input& input, const ReadOptions& options,
               Progress& progress, TableOutline* outline = nullptr);

Signal signalFromTable(Columns& table, const TableLayout& layout, const ReadOptions& options,
                       Progress& progress);

/// Whether there are columns named x and y that could be positions, and none named z.
bool namesStrokes(const Columns& table);
Strokes strokesFromTable(Columns& table, const TableLayout& layout, const ReadOptions& options,
                         Progress& progress);

} // namespace phasor
