#pragma once

#include "app/data/source.h"
#include "app/io/tables/columns.h"

// What a parsed table stands for. Each takes the values out of the columns and gives them roles.

namespace phasor {

Signal signalFromTable(Columns& table, const TableLayout& layout, const ReadOptions& options,
                       Progress& progress);

/// Whether there are columns named x and y that could be positions, and none named z.
bool namesStrokes(const Columns& table);
Strokes strokesFromTable(Columns& table, const ReadOptions& options, Progress& progress);

} // namespace phasor
