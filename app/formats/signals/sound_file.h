#pragma once

#include "app/formats/format.h"
#include "app/formats/output.h"

#include <QIODevice>
#include <sndfile.h>

#include <memory>

namespace phasor {

using SoundFile = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

/// libsndfile on a device. On failure the result is null and sf_strerror(nullptr) says why.
inline SoundFile openSoundFile(QIODevice& device, int mode, SF_INFO& info) {
    static SF_VIRTUAL_IO calls = {
        [](void* self) -> sf_count_t { return static_cast<QIODevice*>(self)->size(); },
        [](sf_count_t offset, int whence, void* self) -> sf_count_t {
            auto& io = *static_cast<QIODevice*>(self);
            offset += whence == SEEK_SET ? 0 : whence == SEEK_CUR ? io.pos() : io.size();
            return offset >= 0 &&
                           io.seek(io.isWritable() ? offset : std::min<qint64>(offset, io.size()))
                       ? offset
                       : -1;
        },
        [](void* data, sf_count_t size, void* self) -> sf_count_t {
            auto& io = *static_cast<QIODevice*>(self);
            return io.isReadable() ? std::max<qint64>(0, io.read(static_cast<char*>(data), size))
                                   : 0;
        },
        [](const void* data, sf_count_t size, void* self) -> sf_count_t {
            auto& io = *static_cast<QIODevice*>(self);
            return std::max<qint64>(0, io.write(static_cast<const char*>(data), size));
        },
        [](void* self) -> sf_count_t { return static_cast<QIODevice*>(self)->pos(); }};
    return {sf_open_virtual(&calls, mode, &info, &device), sf_close};
}

/// The container follows the extension, and all else follows the source where it can.
void writeAudio(const Signal& signal, const Output& output, Progress& progress);

} // namespace phasor
