#pragma once

#include "app/data/progress.h"
#include "app/data/source.h"

namespace phasor {

struct FileFormat {
    QString description;
    QStringList extensions; ///< lower case, without dots; the first is the usual one
};

/// The formats that can hold a kind of data, the most faithful first.
std::vector<FileFormat> writableFormats(Kind kind);

/// Throws UsageError unless the extension of `path` can hold `kind`.
void checkWritable(Kind kind, const QString& path);

/// Writes atomically in the format that the extension names; "-" prints CSV. Depth, calibration,
/// colour profile and alpha are kept, with a warning for whatever is clipped or cannot be held.
void writeData(const Data& data, const QString& path, Progress& progress);

/// The extension for a result made from `inputPath`: the input's own where it can be written.
QString resultExtension(Kind kind, const QString& inputPath);

} // namespace phasor
