#include "app/report/atomic_file.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace phasor {

AtomicFile::AtomicFile(const QString& path) : m_file(path) {
    const QFileInfo target(path);
    const QFileInfo folder(target.absolutePath());
    if (target.isDir())
        fail(Text::tr("it is a folder; give a file name"));
    if (!folder.isDir())
        fail(Text::tr("the folder %1 does not exist", folder.filePath()));
    if (target.exists() && !target.isFile())
        fail(Text::tr("it is not a regular file"));
    if (target.exists() && !target.isWritable())
        fail(Text::tr("the file is read-only; choose another name"));
    if (!folder.isWritable())
        fail(Text::tr("the folder is read-only; choose another one"));
    // Unbuffered, so that a full disk fails a write rather than a flush that nobody checks.
    if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        fail();
}

void AtomicFile::write(std::span<const std::byte> bytes) {
    const auto size = static_cast<qint64>(bytes.size());
    if (size > 0 && m_file.write(reinterpret_cast<const char*>(bytes.data()), size) != size)
        fail();
}

void AtomicFile::write(std::span<const std::byte> bytes, const Progress& progress) {
    constexpr std::size_t blockBytes = 1 << 22;
    for (std::size_t first = 0; first < bytes.size(); first += blockBytes) {
        progress.report(static_cast<double>(first) / static_cast<double>(bytes.size()));
        write(bytes.subspan(first, std::min(blockBytes, bytes.size() - first)));
    }
}

qint64 AtomicFile::File::writeData(const char* bytes, qint64 size) {
    for (qint64 done = 0; done < size;) {
        const qint64 count = QSaveFile::writeData(bytes + done, size - done);
        if (count <= 0) {
            fault = error() == ResourceError
                        ? Text::tr("the disk is full; free some space or choose another disk")
                        : errorString();
            cancelWriting();
            return -1;
        }
        done += count;
    }
    return size;
}

void AtomicFile::commit() {
    if (!m_file.commit())
        fail();
}

void AtomicFile::fail(const QString& cause) const {
    const QString reason = !m_file.fault.isEmpty() ? m_file.fault
                           : m_file.error() != QFileDevice::NoError || cause.isEmpty()
                               ? m_file.errorString()
                               : cause;
    throw Error("%1: cannot be written: %2", m_file.fileName(), reason);
}

void writeFileAtomically(const QString& path, const QByteArray& content) {
    AtomicFile file(path);
    file.write(std::string_view(content.constData(), content.size()));
    file.commit();
}

QString extensionOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

} // namespace phasor
