#pragma once

#include <QIcon>

namespace phasor {

/// resources/icons/NAME.svg, with `currentColor` following the theme, sharp at any scale.
/// Icons are drawn on a 24-unit square with round strokes 1.7 wide.
QIcon icon(const QString& name);

} // namespace phasor
