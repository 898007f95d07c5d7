#pragma once

#include "app/data/progress.h"
#include "app/data/signal.h"

#include <span>

namespace phasor {

/// "ch1" for index 0.
QString numberedChannel(std::size_t index);

/// Refuses more channels than anyone means to open as a signal.
void checkChannelCount(std::size_t channels);

/// Sets a large baseline apart and keeps the exact values where floats cannot hold them.
Channel realChannel(const QString& name, const QString& unit, std::vector<double> values);
Channel complexChannel(const QString& name, const std::vector<double>& real,
                       const std::vector<double>& imaginary);

/// Replaces values that are not finite by straight lines between their neighbours, with a warning.
void fillMissing(std::span<double> values, const QString& name, Progress& progress);
void fillMissing(std::span<float> values, const QString& name, Progress& progress);

/// Keeps the wanted channels, in that order; all of them if none is named.
void keepChannels(Signal& signal, const QStringList& wanted);

/// Hands out the values frame by frame, each imaginary part after its real part.
void forEachInterleavedBlock(const Signal& signal, const Progress& progress,
                             const std::function<void(std::span<const double>)>& take);

/// Makes one complex channel of two. Throws for any other number.
void joinIAndQ(Signal& signal);

/// The samples from `begin` up to `end`, which no longer stand for any readings.
Signal cropped(const Signal& signal, std::size_t begin, std::size_t end);

} // namespace phasor
