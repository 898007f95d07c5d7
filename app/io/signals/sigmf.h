#pragma once

#include "app/data/progress.h"
#include "app/data/signal.h"
#include "app/io/input.h"

namespace phasor {

/// Reads a recording given the path of either of its two files. `rawType`, if not empty,
/// overrides the metadata's datatype.
Signal readSigmf(const QString& path, const QString& rawType, Progress& progress);

/// Reads the first recording of a .sigmf archive.
Signal readSigmfArchive(const Input& input, Progress& progress);

/// Writes both files of a recording, given the path of either.
void writeSigmf(const Signal& signal, const QString& path, Progress& progress);

/// Both files of a SigMF recording, given either; any other path alone.
QStringList withSigmfPartner(const QString& path);

} // namespace phasor
