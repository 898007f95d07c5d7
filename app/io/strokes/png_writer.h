#pragma once

#include "app/data/progress.h"
#include "app/data/strokes.h"

#include <QImage>

namespace phasor {

/// Dark ink on white, `longSide` pixels across. Pressure sets the width, and several drawings are
/// laid out side by side.
QImage renderStrokes(const Strokes& strokes, int longSide = 1600);

/// Writes that picture atomically.
void writeStrokesPng(const Strokes& strokes, const QString& path, Progress& progress);

} // namespace phasor
