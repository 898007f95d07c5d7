#pragma once

#include "app/io/tables/columns.h"

namespace phasor {

/// Channels that share one stretch of one axis: a whole table, one of its side-by-side blocks, one
/// of its repeated runs, or the rows of one sensor in a long list.
struct Series {
    Column* axis = nullptr; ///< null where the rows only count samples
    std::vector<Column*> channels;
    std::vector<std::size_t> rows; ///< empty for all of them
    QString label;                 ///< such as "run 2"; empty unless the rows were divided
};

/// Divides the columns that have no role yet among the axes. Throws if none holds numbers.
std::vector<Series> findSeries(Columns& table, const std::vector<Column*>& axes, bool axisCounts);

} // namespace phasor
