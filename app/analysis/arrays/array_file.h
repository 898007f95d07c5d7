#pragma once

#include "app/data/progress.h"
#include "app/io/npy.h"

namespace phasor {

bool isNpyPath(const QString& path);

/// Throws UsageError unless writeArray() takes this name.
void checkArrayWritable(const QString& path);

/// To .npy; or to .csv, .tsv or "-" as a table of each element's indices and its value.
void writeArray(const NpyArray& array, const QString& path, const Progress& progress);

/// Gives a real array imaginary parts of zero.
void makeComplex(NpyArray& array);

bool isFinite(const NpyArray& array);

} // namespace phasor
