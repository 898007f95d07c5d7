#pragma once

#include "app/data/progress.h"
#include "app/data/source.h"
#include "app/io/input.h"

namespace phasor {

/// A vector, or a matrix with a side of 4 or less, is a signal; larger arrays are images.
Data readNpyData(const Input& input, const ReadOptions& options, Progress& progress);

/// The shape is ([pages,] height, width[, channels]).
void writeImageNpy(const Image& image, const QString& path, Progress& progress);

/// The shape is (samples[, channels]).
void writeSignalNpy(const Signal& signal, const QString& path, Progress& progress);

} // namespace phasor
