#pragma once

#include "app/formats/tables/columns.h"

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

/// A channel that the table offers.
struct Offer {
    const Series* series;
    Column* column;
    QString name;
};

/// Puts those of `offers` that belong to `series` on its even grid, and fills in missing values.
/// It may take the values out of their columns.
Signal readSeries(const Series& series, const std::vector<Offer>& offers, const AxisHints& hints,
                  Progress& progress);

} // namespace phasor
