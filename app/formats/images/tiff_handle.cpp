#include "app/formats/images/tiff_handle.h"

#include <QFile>

namespace phasor {
namespace {

QIODevice& deviceOf(thandle_t handle) {
    return *static_cast<QIODevice*>(handle);
}

toff_t seekTiff(thandle_t handle, toff_t offset, int whence) {
    QIODevice& device = deviceOf(handle);
    const qint64 origin = whence == SEEK_SET   ? 0
                          : whence == SEEK_CUR ? device.pos()
                                               : device.size();
    const toff_t wrapped = static_cast<toff_t>(origin) + offset;
    const auto target = static_cast<qint64>(wrapped);
    const bool reachable = target >= 0 && (device.isWritable() || target <= device.size());
    return reachable && device.seek(target) ? target : static_cast<toff_t>(-1);
}

tmsize_t readTiffBytes(thandle_t handle, void* data, tmsize_t size) {
    QIODevice& device = deviceOf(handle);
    const auto* file = qobject_cast<QFileDevice*>(&device);
    if (device.isReadable() || file == nullptr)
        return device.read(static_cast<char*>(data), size);
    // Linking a page reads the one before, and a QSaveFile can be read only through its handle.
    QFile twin;
    const qint64 start = device.pos();
    const qint64 count =
        twin.open(file->handle(), QIODevice::ReadOnly | QIODevice::Unbuffered) && twin.seek(start)
            ? twin.read(static_cast<char*>(data), size)
            : -1;
    device.seek(start + std::max<qint64>(count, 0));
    return count;
}

int keepTiffMessage(TIFF*, void* text, const char*, const char* format, va_list arguments) {
    if (text != nullptr)
        *static_cast<QString*>(text) = QString::vasprintf(format, arguments).simplified();
    return 1;
}

} // namespace

TiffHandle::TiffHandle(QIODevice& device, const char* mode) {
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, keepTiffMessage, &m_error);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keepTiffMessage, nullptr);
    m_tiff = TIFFClientOpenExt(
        "TIFF", mode, &device, readTiffBytes,
        [](thandle_t handle, void* data, tmsize_t size) -> tmsize_t {
            return deviceOf(handle).write(static_cast<const char*>(data), size);
        },
        seekTiff, [](thandle_t) { return 0; },
        [](thandle_t handle) -> toff_t { return deviceOf(handle).size(); }, nullptr, nullptr,
        options);
    TIFFOpenOptionsFree(options);
}

TiffHandle::~TiffHandle() {
    if (m_tiff != nullptr)
        TIFFClose(m_tiff);
}

} // namespace phasor
