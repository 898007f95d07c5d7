#pragma once

#include "app/data/progress.h"
#include "app/data/strokes.h"
#include "app/io/strokes/xml_tree.h"

#include <string_view>

namespace phasor {

/// The outline of every shape that shows, in the units of the root's viewBox.
Strokes readSvg(const XmlElement& root, Progress& progress);

/// The pen-down traces, in the file's own units.
Strokes readInkml(const XmlElement& ink, Progress& progress);

/// Point elements with x and y, a stroke for each parent: the logs of the $1 and $N recognisers,
/// IAM-OnDB and the like.
Strokes readGestureXml(const XmlElement& root);

/// Quick, Draw! drawings, one a line or in an array, and plain lists of points.
Strokes readStrokeJson(std::string_view utf8, Progress& progress);

} // namespace phasor
