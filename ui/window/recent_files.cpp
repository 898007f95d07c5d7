#include "ui/window/recent_files.h"

#include <QSettings>

namespace phasor {
namespace {

constexpr const char* recentFilesKey = "files/recent";
constexpr int mostRecentFiles = 10;

} // namespace

QStringList recentFiles() {
    return QSettings().value(recentFilesKey).toStringList();
}

void addRecentFile(const QString& path) {
    if (path.isEmpty())
        return;
    QStringList paths = recentFiles();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentFilesKey, paths.mid(0, mostRecentFiles));
}

void clearRecentFiles() {
    QSettings().remove(recentFilesKey);
}

} // namespace phasor
