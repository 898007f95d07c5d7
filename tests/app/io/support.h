#pragma once

#include "app/formats/read.h"

#include <QFile>
#include <QTemporaryDir>
#include <gmock/gmock.h>

namespace phasor::test {

inline Source readContent(const QByteArray& content, const ReadOptions& options = {}) {
    Progress progress;
    return readSourceFromBytes(content, options, progress);
}

inline Source readPath(const QString& path, const ReadOptions& options = {}) {
    Progress progress;
    return readSource(path, options, progress);
}

/// The message of the Error that `action` throws.
template <class Action>
std::string refusalOf(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(accepted)";
}

inline QByteArray contentOf(const QString& path) {
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    return file.readAll();
}

inline QString writtenTo(const QString& path, const QByteArray& content) {
    QFile file(path);
    file.open(QIODevice::WriteOnly);
    file.write(content);
    return path;
}

} // namespace phasor::test
