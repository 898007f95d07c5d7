#pragma once

#include "app/data/strokes.h"

#include <QTransform>

namespace phasor {

/// Appends a stroke for each subpath of SVG path data, transformed, with curves flattened to within
/// 0.003% of the subpath's size. `pointCount` runs on over a document, to hold it to the limit.
void appendSvgPath(const QString& data, const QTransform& transform, std::vector<Stroke>& strokes,
                   std::size_t& pointCount);

/// The value of a `transform` attribute.
QTransform parseSvgTransform(const QString& text);

} // namespace phasor
