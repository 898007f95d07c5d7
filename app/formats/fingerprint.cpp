#include "app/formats/fingerprint.h"

#include "app/formats/signals/sigmf.h"

#include <QFile>
#include <QFileInfo>

// XXH3 keeps up with the page cache; Qt's own hashes would double the time to open a large file.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace phasor {
namespace {

QString digitsOf(XXH128_hash_t hash) {
    return QString("%1%2").arg(hash.high64, 16, 16, QChar('0')).arg(hash.low64, 16, 16, QChar('0'));
}

} // namespace

QString fingerprintOf(const QString& path, const Progress& progress) {
    XXH3_state_t state{};
    XXH3_128bits_reset(&state);
    QByteArray block(1 << 18, Qt::Uninitialized);
    for (const QString& part : withSigmfPartner(path)) {
        QFile file(part);
        const bool opens = QFileInfo(part).isFile() && file.open(QIODevice::ReadOnly);
        if (!opens && part == path)
            return {};
        for (qint64 size = 0; opens && (size = file.read(block.data(), block.size())) > 0;) {
            progress.checkCancelled();
            XXH3_128bits_update(&state, block.constData(), size);
        }
    }
    return digitsOf(XXH3_128bits_digest(&state));
}

QString fingerprintOfText(const QString& text) {
    const QByteArray bytes = text.toUtf8();
    return digitsOf(XXH3_128bits(bytes.constData(), bytes.size()));
}

} // namespace phasor
