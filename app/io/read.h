#pragma once

#include "app/data/progress.h"
#include "app/data/source.h"

namespace phasor {

/// Reads any supported file, known by its content and failing that by its extension. What the
/// reader assumed or repaired ends in Source::warnings, not in `progress`. Errors name the file.
Source readSource(const QString& path, const ReadOptions& options, Progress& progress);

/// Reads pasted text: a table, SVG, InkML or JSON strokes.
Source readSourceFromText(const QByteArray& text, const ReadOptions& options, Progress& progress);

/// The name filters for a file dialog, joined by ";;".
QString openFileFilter();

} // namespace phasor
