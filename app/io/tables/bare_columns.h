#pragma once

#include "app/io/tables/columns.h"
#include "app/io/tables/preamble.h"

// Tables without headings whose cells are not simply one sample to a row.

namespace phasor {

/// Strong-motion records and other Fortran output put several samples of one channel on a line,
/// which shows only in the number of samples that the header states.
void unwrapLines(Columns& table, const StatedAxis& stated, Progress& progress);

/// Wearables such as Empatica's head each bare column with a Unix time and a rate, which show only
/// in their size. Removes those two rows and returns the rate.
std::optional<double> takeLeadingRate(Columns& table, Progress& progress);

} // namespace phasor
