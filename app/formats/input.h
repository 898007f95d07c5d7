#pragma once

#include "app/report/atomic_file.h"

#include <QIODevice>

#include <memory>
#include <string_view>

namespace phasor {

/// The bytes that a reader works on: a mapped file, or a buffer.
class Input {
public:
    /// Throws an Error, without the file's name, if it is missing, unreadable or empty.
    static Input open(const QString& path);
    explicit Input(const QByteArray& content, QString path = {});

    std::string_view bytes() const { return m_bytes; }
    /// Whether those bytes stand at `offset`.
    template <std::size_t Size>
    bool has(const char (&signature)[Size], std::size_t offset = 0) const {
        return m_bytes.substr(std::min(offset, m_bytes.size())).starts_with({signature, Size - 1});
    }
    /// For libraries that take only a file: its own, or a temporary copy of a buffer.
    QByteArray localFile() const;
    bool isMapped() const { return m_mapped; }
    /// Empty for a buffer.
    const QString& path() const { return m_path; }
    QString extension() const { return extensionOf(m_path); }

    /// The same bytes, rewound, for libraries that read straight into their own memory.
    QIODevice& device() const;

    /// Hands the pages of a part that has been read back to the system, so that a large file does
    /// not stay in memory beside its samples. The part remains readable.
    void release(std::string_view part) const;

private:
    Input() = default;

    std::unique_ptr<QIODevice> m_device;
    std::string_view m_bytes;
    mutable std::unique_ptr<QIODevice> m_copy;
    QString m_path;
    bool m_mapped = false;
};

/// Runs `read`, and puts `name` before the message of any Error.
template <class Read>
auto namingErrors(const QString& name, const Read& read) {
    try {
        return read();
    } catch (const UsageError& error) {
        throw UsageError(name + ": " + messageOf(error));
    } catch (const Error& error) {
        throw Error(name + ": " + messageOf(error));
    } catch (const std::bad_alloc& error) {
        throw Error(name + ": " + messageOf(error));
    }
}

/// The error for a file of a known format that cannot be decoded.
Error damagedFile(const QString& format, const QString& detail);

inline QString toQString(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline std::string_view viewOf(const QByteArray& bytes) {
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

} // namespace phasor
