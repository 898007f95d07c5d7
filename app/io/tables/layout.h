#pragma once

#include "app/io/tables/cell.h"
#include "app/io/tables/units.h"

#include <QStringList>

namespace phasor {

enum class ColumnType { Unused, Number, Stamp, Label };

struct ColumnLayout {
    ColumnType type = ColumnType::Unused;
    Heading heading; ///< empty where the table has none
};

/// Where a table's rows start and what its columns hold, judged from its first lines.
struct TableLayout {
    Dialect dialect;
    std::vector<ColumnLayout> columns;
    std::size_t leadColumn = 0; ///< the first that has a value in a typical row
    std::string_view body;      ///< from the first row of data to the end
    std::size_t firstLine = 1;
    double bytesPerRow = 1;
    /// The lines above the data, and any settings beside it as "name=value".
    QStringList preamble;
};

/// Throws if no line holds a number.
TableLayout inferLayout(std::string_view text, const Dialect& dialect, Progress& progress);

} // namespace phasor
