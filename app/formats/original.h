#pragma once

#include "app/formats/input.h"

#include <QDateTime>

#include <optional>

namespace phasor {

struct Format;

/// The file that a source was read from. Writers take from it all that Phasor does not change.
struct Original {
    Original(const Input& input, const Format& readAs, QString chosen);

    /// None if the file was too large to hold and has changed since.
    std::optional<Input> open() const;

    const Format& format;
    QString dataset;  ///< that was read
    QString path;     ///< only a name, for what was packed in another file
    QByteArray bytes; ///< empty for a large file, which is read again instead
    qint64 size;
    QDateTime modified;
};

} // namespace phasor
