#pragma once

#include "app/data/source.h"
#include "app/formats/tables/cell.h"
#include "app/formats/tables/names.h"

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

/// Gives the columns their names and units from the non-blank lines above the data.
void readHeadings(std::span<const std::string_view> above, TableLayout& layout, Progress& progress);

/// The separator and decimal mark under which most of the text reads as values, unless the options
/// name them. Warns where two readings are equally good and differ.
Dialect inferDialect(std::string_view text, const ReadOptions& options, Progress& progress);

} // namespace phasor
