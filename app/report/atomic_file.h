#pragma once

#include "app/data/progress.h"

#include <QSaveFile>

#include <span>
#include <string_view>

namespace phasor {

/// A file that appears whole at commit() or not at all: until then an older one is untouched.
/// Failures throw an Error that names the file and the cause.
class AtomicFile {
public:
    explicit AtomicFile(const QString& path);

    /// For libraries that write to a device. Their failed writes are reported by commit().
    QIODevice& device() { return m_file; }

    void write(std::span<const std::byte> bytes);
    void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
    /// For a large array: it reports progress, and throws Cancelled.
    void write(std::span<const std::byte> bytes, const Progress& progress);
    void commit();

    /// Throws the device's error if it has one, and otherwise `cause`.
    [[noreturn]] void fail(const QString& cause = {}) const;

private:
    /// Goes on after a short write, since only the next one tells the cause, and remembers that.
    struct File : QSaveFile {
        using QSaveFile::QSaveFile;
        qint64 writeData(const char* bytes, qint64 size) override;

        QString fault;
    };

    File m_file;
};

void writeFileAtomically(const QString& path, const QByteArray& content);

/// In lower case, without the dot.
QString extensionOf(const QString& path);

} // namespace phasor
