#include "app/formats/input.h"

#include "gpu/platform/memory.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>
#include <QTemporaryFile>

namespace phasor {

Input Input::open(const QString& path) {
    const QFileInfo info(path);
    if (!info.exists())
        throw Error("there is no such file");
    if (info.isDir())
        throw Error("it is a folder; name a file in it");
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw Error("it cannot be opened: %1", file->errorString());

    const uchar* mapping = file->size() > 0 ? file->map(0, file->size()) : nullptr;
    if (mapping != nullptr) {
        Input input;
        input.m_bytes = {reinterpret_cast<const char*>(mapping),
                         static_cast<std::size_t>(file->size())};
        input.m_device = std::move(file);
        input.m_path = path;
        input.m_mapped = true;
        return input;
    }
    // A pipe cannot be mapped, and may never end.
    constexpr qint64 longestStream = qint64{1} << 30;
    QByteArray content;
    for (QByteArray part; !(part = file->read(1 << 20)).isEmpty();) {
        if (content.size() >= longestStream)
            throw Error("it streams more than 1 GB; save it as a file first");
        content += part;
    }
    if (content.isEmpty())
        throw Error("the file is empty; save or export it again");
    return Input(content, path);
}

Input::Input(const QByteArray& content, QString path) : m_path(std::move(path)) {
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(content);
    buffer->open(QIODevice::ReadOnly);
    m_bytes = viewOf(buffer->data());
    m_device = std::move(buffer);
}

QByteArray Input::localFile() const {
    if (m_mapped)
        return QFile::encodeName(QFileInfo(m_path).absoluteFilePath());
    if (!m_copy) {
        auto copy = std::make_unique<QTemporaryFile>();
        if (!copy->open() ||
            copy->write(m_bytes.data(), std::ssize(m_bytes)) != std::ssize(m_bytes) ||
            !copy->flush())
            throw Error("a temporary copy cannot be made: %1", copy->errorString());
        m_copy = std::move(copy);
    }
    return QFile::encodeName(static_cast<QFile&>(*m_copy).fileName());
}

QIODevice& Input::device() const {
    m_device->seek(0);
    return *m_device;
}

void Input::release(std::string_view part) const {
    const std::less<> before;
    if (m_mapped && !before(part.data(), m_bytes.data()) &&
        !before(m_bytes.data() + m_bytes.size(), part.data() + part.size()))
        gpu::platform::releaseMappedPages(part.data(), part.size());
}

Error damagedFile(const QString& format, const QString& detail) {
    return Error("the %1 file is truncated or damaged (%2); copy or export it again", format,
                 detail);
}

} // namespace phasor
