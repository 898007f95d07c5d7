#pragma once

#include <QTimeZone>

namespace phasor {

/// UTC, as this version of Qt takes it.
inline auto utc() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    return QTimeZone(QTimeZone::UTC);
#else
    return Qt::UTC;
#endif
}

} // namespace phasor
