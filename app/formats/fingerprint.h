#pragma once

#include "app/data/progress.h"

namespace phasor {

/// 32 hexadecimal digits that change with any byte of a file, or of its SigMF partner. Empty for
/// what is no regular file, or cannot be read.
QString fingerprintOf(const QString& path, const Progress& progress = {});

/// The same for a text.
QString fingerprintOfText(const QString& text);

} // namespace phasor
