#pragma once

#include "app/data/number_array.h"
#include "app/data/progress.h"

#include <QString>

namespace phasor {

/// Reads any numeric dtype, byte order and memory order. Files of float16, float32 and complex64
/// give floats; every other dtype, integers included, gives doubles. Errors name the file.
NumberArray readNpy(const QString& path);
/// Atomically.
void writeNpy(const NumberArray& array, const QString& path);

bool isNpyPath(const QString& path);

/// Throws UsageError unless writeArray() takes this name.
void checkArrayWritable(const QString& path);

/// To .npy; or to .csv, .tsv or "-" as a table of each element's indices and its value.
void writeArray(const NumberArray& array, const QString& path, const Progress& progress);

} // namespace phasor
