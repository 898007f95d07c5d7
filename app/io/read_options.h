#pragma once

#include "app/data/progress.h"
#include "app/data/source.h"

namespace phasor {

/// Throws UsageError for options that no file could satisfy.
void checkReadOptions(const ReadOptions& options);

/// Applies what every format has in common: the kind asked for, the rate, the pixel size and an
/// image's channel. Refuses data with nothing in it.
Data finishReading(Data data, const ReadOptions& options, Progress& progress);

} // namespace phasor
