#pragma once

#include "app/data/fields.h"

namespace phasor {

/// The options as fields, each with the label of its control.
FieldWalk walkOf(ReadOptions& options);

// These three throw UsageError.
Kind parseKind(const QString& text);

/// In hertz, from "1000" or "48 kHz".
double parseRate(const QString& text);
/// From "0.5nm" or "600 dpi".
PixelSize parsePixelSize(const QString& text);

/// Throws UsageError for options that no file could satisfy.
void checkReadOptions(const ReadOptions& options);

/// Applies what every format has in common: the kind asked for, the rate, the pixel size and an
/// image's channel. Refuses data with nothing in it.
Data finishReading(Data data, const ReadOptions& options, Progress& progress);

} // namespace phasor
