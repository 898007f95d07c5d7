#include "app/formats/original.h"

#include <QFileInfo>

namespace phasor {

Original::Original(const Input& input, const Format& readAs, QString chosen)
    : format(readAs), dataset(std::move(chosen)), path(input.path()),
      size(std::ssize(input.bytes())) {
    constexpr qint64 largestHeld = 32 << 20;
    if (input.isMapped() && size > largestHeld) {
        modified = QFileInfo(path).lastModified();
        path = QFileInfo(path).absoluteFilePath();
        return;
    }
    bytes = QByteArrayView(input.bytes()).toByteArray();
    input.release(input.bytes());
}

std::optional<Input> Original::open() const {
    if (!bytes.isEmpty())
        return Input(bytes, path);
    const QFileInfo file(path);
    if (!file.isReadable() || file.size() != size || file.lastModified() != modified)
        return std::nullopt;
    return Input::open(path);
}

} // namespace phasor
