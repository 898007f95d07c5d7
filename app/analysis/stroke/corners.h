#pragma once

#include "app/analysis/stroke/stroke_path.h"
#include "app/data/progress.h"

namespace phasor {

/// The vertices where the path turns sharply, in order. The ends of an open path are not corners.
std::vector<std::size_t> findCorners(const StrokePath& path, const Progress& progress);

/// Shifts the knots a little, so that each corner lies on a node of a grid of `cells` cells.
/// Returns those nodes in order; corners that would share one are merged.
std::vector<std::size_t> alignCorners(StrokePath& path, std::span<const std::size_t> corners,
                                      std::size_t cells);

} // namespace phasor
