#include "gpu/gl/disk_cache.h"

#include <QCryptographicHash>
#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace phasor::gpu::gl {
namespace {

constexpr qint64 mostCachedBytes = 64 << 20;

QByteArray digest(const std::string& text) {
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha1);
}

QDir cacheFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) +
            "/phasor/programs"};
}

QString cachePath(const std::string& driver, const std::string& key) {
    return cacheFolder().filePath(QString::fromLatin1(digest(driver + key).toHex()) + ".bin");
}

void dropOldest() {
    qint64 bytes = 0;
    for (const QFileInfo& file : cacheFolder().entryInfoList({"*.bin"}, QDir::Files, QDir::Time))
        if ((bytes += file.size()) > mostCachedBytes)
            QFile::remove(file.filePath());
}

} // namespace

DiskCache::DiskCache(std::string driver) : m_driver(std::move(driver)) {}

std::optional<std::string> DiskCache::read(const std::string& key) const {
    if (m_driver.empty())
        return std::nullopt;
    QFile file(cachePath(m_driver, key));
    if (!file.open(QIODevice::ReadOnly))
        return std::nullopt;
    const QByteArray expected = file.read(QCryptographicHash::hashLength(QCryptographicHash::Sha1));
    std::string value = file.readAll().toStdString();
    if (digest(value) != expected)
        return std::nullopt;
    return value;
}

void DiskCache::write(const std::string& key, const std::string& value) const {
    if (m_driver.empty() || !cacheFolder().mkpath("."))
        return;
    QSaveFile file(cachePath(m_driver, key));
    if (file.open(QIODevice::WriteOnly) &&
        file.write(digest(value) + QByteArray::fromStdString(value)) > 0 && file.commit())
        dropOldest();
}

} // namespace phasor::gpu::gl
