#pragma once

#include <qcustomplot.h>

namespace phasor {

/// Gives an axis tick labels with decimal points, and a label whose unit takes an SI prefix that
/// suits the range in view. On a logarithmic axis each tick carries its own prefix. One of the
/// plot's coordinates is `factor` of the unit, and its zero is labelled `offset`.
void setUnitTicker(QCPAxis* axis, const QString& quantity, const QString& unit, bool logarithmic,
                   double factor, double offset);

/// Labels a horizontal axis with dates in UTC. Its zero is `epoch` seconds after 1970 began.
void setDateTicker(QCPAxis* axis, double epoch, double secondsPerUnit);

} // namespace phasor
