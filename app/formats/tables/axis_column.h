#pragma once

#include "app/formats/tables/columns.h"
#include "app/formats/tables/preamble.h"

namespace phasor {

/// The axis columns: none, one, or one for each block of a table that has several side by side.
/// These, and other clocks and row counters, get the role Axis, so that they are not channels.
/// `wanted` is the user's choice: a name, a number from 1, "none", or empty to infer it.
std::vector<Column*> chooseAxisColumns(Columns& table, const QString& wanted,
                                       const StatedAxis& stated);

/// What an axis column's numbers mean. The unit is empty where they only count samples.
/// `givenUnit` is the user's, or empty. What has to be assumed is told in `assumptions`.
AxisHints interpretAxis(Column& column, const StatedAxis& stated, const QString& givenUnit,
                        Progress& assumptions);

/// Turns dates and times that are spread over several columns (date and clock; year, month, day;
/// hour, minute, second, microsecond) or packed into a number (20240131) into one Stamp column.
/// The columns that it uses up get the role Axis.
void joinCalendarColumns(Columns& table, Progress& progress);

} // namespace phasor
