#include "app/document/foreign_names.h"

#include "app/formats/fingerprint.h"
#include "app/formats/input.h"
#include "app/formats/text/encoding.h"

#include <QDir>
#include <QStandardPaths>

namespace phasor {

QString reachablePath(const std::filesystem::path& path) {
    if (QByteArrayView(path.native()).isValidUtf8())
        return toQString(path.native());
    std::error_code ignored;
    const QString name = decodeText(path.filename().native());
    if (QByteArrayView(path.filename().native()).isValidUtf8() ||
        !std::filesystem::exists(path, ignored))
        return path.has_parent_path() ? reachablePath(path.parent_path()) + '/' + name : name;
    const std::filesystem::path target = std::filesystem::absolute(path, ignored);
    const QDir links(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                     "/links/" + fingerprintOfText(QString::fromLatin1(target.c_str())));
    links.mkpath(".");
    std::filesystem::create_symlink(target, links.filePath(name).toStdString(), ignored);
    return links.filePath(name);
}

} // namespace phasor
