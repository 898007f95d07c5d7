#include "app/io/input.h"

#include "gpu/platform/memory.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>

namespace phasor {

Input Input::open(const QString& path) {
    const QFileInfo info(path);
    if (!info.exists())
        throw Error(Text::tr("there is no such file"));
    if (info.isDir())
        throw Error(Text::tr("it is a folder; name a file in it"));
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw Error(Text::tr("it cannot be opened: %1").arg(file->errorString()));

    const uchar* mapping = file->size() > 0 ? file->map(0, file->size()) : nullptr;
    if (mapping != nullptr) {
        Input input;
        input.m_bytes = {reinterpret_cast<const char*>(mapping),
                         static_cast<std::size_t>(file->size())};
        input.m_device = std::move(file);
        input.m_mapped = true;
        return input;
    }
    // A pipe cannot be mapped, and may never end.
    constexpr qint64 longestStream = qint64{1} << 30;
    QByteArray content;
    for (QByteArray part; !(part = file->read(1 << 20)).isEmpty();) {
        if (content.size() >= longestStream)
            throw Error(Text::tr("it streams more than 1 GB; save it as a file first"));
        content += part;
    }
    if (content.isEmpty())
        throw Error(Text::tr("the file is empty; save or export it again"));
    return Input(content);
}

Input::Input(const QByteArray& content) {
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(content);
    buffer->open(QIODevice::ReadOnly);
    m_bytes = viewOf(buffer->data());
    m_device = std::move(buffer);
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
    return Error(Text::tr("the %1 file is truncated or damaged (%2); copy or export it again")
                     .arg(format, detail));
}

QString extensionOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

} // namespace phasor
