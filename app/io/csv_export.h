#pragma once

#include "app/data/source.h"
#include "app/io/table_writer.h"

namespace phasor {

/// The table that a CSV export holds; it refers to `data`. A signal gives time and its channels,
/// strokes give stroke, x, y and whatever else they have, and an image gives a matrix of its first
/// page, colour as luma.
Table tableOf(const Data& data, Progress& progress);

} // namespace phasor
