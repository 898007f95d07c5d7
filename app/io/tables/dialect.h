#pragma once

#include "app/data/progress.h"
#include "app/data/source.h"
#include "app/io/tables/records.h"

namespace phasor {

/// The separator and decimal mark under which most of the text reads as values, unless the options
/// name them. Warns where two readings are equally good and differ.
Dialect inferDialect(std::string_view text, const ReadOptions& options, Progress& progress);

} // namespace phasor
