#pragma once

#include <QStringList>

namespace phasor {

/// The newest first.
QStringList recentFiles();
/// An empty path is ignored.
void addRecentFile(const QString& path);
void clearRecentFiles();

} // namespace phasor
