#pragma once

#include <QString>

class QWidget;

namespace phasor {

/// Opens the manual that is built in, in a window that stays beside `parent`. `page` is a file of
/// the docs folder, and may name a heading, as in "signals.md#filters".
void showManual(QWidget& parent, const QString& page);

} // namespace phasor
