#pragma once

#include "app/data/progress.h"
#include "app/data/strokes.h"

#include <QImage>

namespace phasor {

/// Dark ink on white, 1600 pixels across. Pressure sets the width, and several drawings are
/// laid out side by side.
QImage renderStrokes(const Strokes& strokes, const Progress& progress = {});

/// Writes that picture atomically.
void writeStrokesPng(const Strokes& strokes, const QString& path, Progress& progress);

} // namespace phasor
