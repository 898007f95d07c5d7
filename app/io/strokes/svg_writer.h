#pragma once

#include "app/data/progress.h"
#include "app/data/strokes.h"

#include <QByteArray>

namespace phasor {

/// One Bézier path a stroke, in the strokes' own coordinates and within 0.1% of the drawing's
/// size. A path has one width, which the stroke's mean pressure sets.
QByteArray strokesSvg(const Strokes& strokes, const Progress& progress = {});

/// Writes that text atomically.
void writeStrokesSvg(const Strokes& strokes, const QString& path, Progress& progress);

} // namespace phasor
