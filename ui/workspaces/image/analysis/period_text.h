#pragma once

#include <QString>

namespace phasor {

class Document;

/// "4.04 px (149 lpi)" for a frequency in cycles per pixel, in the units of the document's image.
QString periodText(const Document& document, double fx, double fy);

/// "cycles/mm" for "/mm".
QString frequencyUnitText(const QString& unit);

} // namespace phasor
