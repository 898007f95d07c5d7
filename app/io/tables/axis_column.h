#pragma once

#include "app/io/signals/even_axis.h"
#include "app/io/tables/columns.h"
#include "app/io/tables/preamble.h"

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

} // namespace phasor
