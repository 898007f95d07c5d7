#pragma once

#include "app/io/tables/columns.h"

namespace phasor {

/// Turns dates and times that are spread over several columns (date and clock; year, month, day;
/// hour, minute, second, microsecond) or packed into a number (20240131) into one Stamp column.
/// The columns that it uses up get the role Axis.
void joinCalendarColumns(Columns& table, Progress& progress);

} // namespace phasor
