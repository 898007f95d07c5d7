#pragma once

#include "app/formats/strokes/xml.h"

#include <QSizeF>

namespace phasor {

/// In user units; percentages are of `whole`.
double lengthFrom(const QString& text, double whole);
double svgLength(XmlElement element, const char* name, double whole, double otherwise = 0);

/// The path data of a shape; empty for any other element.
QString outlineOfShape(XmlElement shape, QSizeF viewport);

} // namespace phasor
