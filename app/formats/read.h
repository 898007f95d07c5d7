#pragma once

#include "app/data/source.h"

namespace phasor {

/// Reads any supported file, known by its content and failing that by its extension. What the
/// reader assumed or repaired ends in Source::warnings, not in `progress`. Errors name the file.
Source readSource(const QString& path, const ReadOptions& options, Progress& progress);

/// Reads a file as an image. Its warnings go to `progress`.
Image readImage(const QString& path, Progress& progress);
/// Reads pasted text, or the content of a file that was called `name`.
Source readSourceFromBytes(const QByteArray& bytes, const ReadOptions& options, Progress& progress,
                           const QString& name = {});

/// The name filters for a file dialog, joined by ";;".
QString openFileFilter();

} // namespace phasor
