#pragma once

#include "app/io/tables/layout.h"

namespace phasor {

/// Gives the columns their names and units from the non-blank lines above the data.
void readHeadings(std::span<const std::string_view> above, TableLayout& layout, Progress& progress);

} // namespace phasor
