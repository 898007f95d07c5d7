#pragma once

#include "app/cli/command.h"

namespace phasor::cli {

/// A file's strokes, or an image's traced silhouette. Makes the file the context's subject.
Strokes readShapes(Context& context, const QString& path);

} // namespace phasor::cli
