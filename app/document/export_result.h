#pragma once

#include "app/data/job.h"
#include "app/formats/write.h"
#include "app/pipeline/pipeline.h"

namespace phasor {

/// Applies the recipe to all that the source's file holds, and writes the result as the options
/// ask. Returns the recipe with what its searches found. `cached`, if any, is a pipeline on the
/// source's data that may have the result already.
Recipe exportResult(const Source& source, const Recipe& recipe, const WriteOptions& options,
                    const QString& path, Job& job, Pipeline* cached = nullptr);

} // namespace phasor
