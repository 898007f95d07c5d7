#pragma once

#include "app/data/progress.h"
#include "app/data/signal.h"
#include "app/io/input.h"

namespace phasor {

/// Whatever libsndfile reads. Only the `channels` named, if any, take memory.
Signal readAudio(const Input& input, const QStringList& channels, Progress& progress);

/// The container follows the extension, and the encoding follows the source where it can.
void writeAudio(const Signal& signal, const QString& path, Progress& progress);

} // namespace phasor
