#pragma once

#include "app/data/progress.h"
#include "app/data/source.h"

namespace phasor {

/// Gives channels the names, units and sensitivities of `options`, in place of any earlier ones.
/// Throws Error for one that fits no channel.
void calibrate(Signal& signal, const ReadOptions& options, Progress& progress);

bool isCalibrated(const Signal& signal);
/// Back to the names, the units and the scale of its file.
void uncalibrate(Signal& signal);

/// What a list of ReadOptions says of a channel; empty if nothing.
QString entryFor(const QStringList& entries, const Signal& signal, std::size_t channel);
/// The list with `text` for that channel, and all others as they were.
QStringList withEntry(const QStringList& entries, const Signal& signal, std::size_t channel,
                      const QString& text);

} // namespace phasor
