#pragma once

#include <QJsonObject>

namespace phasor {

/// A kind of file that Phasor saves. Raise `version` with any change that an older release would
/// misread, and keep reading every earlier one.
struct JsonFormat {
    const char* name; ///< "recipe" or "project"
    int version;
};

/// The file's bytes: `content` with the format's name and version added.
QByteArray versionedJson(const JsonFormat& format, QJsonObject content);

/// The content without name and version. Throws Error for any other file or a newer version.
QJsonObject parseVersionedJson(const JsonFormat& format, const QByteArray& bytes);
QJsonObject readVersionedJson(const JsonFormat& format, const QString& path);

} // namespace phasor
