#pragma once

#include <QByteArray>
#include <QStringConverter>

#include <optional>
#include <string_view>

namespace phasor {

/// Whether the bytes start like text, in any encoding that Utf8Text knows.
bool looksLikeText(std::string_view bytes);

/// Text without its byte-order mark. UTF-16 and UTF-32 are converted; other bytes are only
/// referred to, and may be UTF-8 or Windows-1252: see decodeText.
class Utf8Text {
public:
    explicit Utf8Text(std::string_view bytes);
    Q_DISABLE_COPY_MOVE(Utf8Text)

    std::string_view view() const { return m_view; }
    /// With what view() leaves off at either end.
    std::string_view whole() const { return m_whole; }
    /// None unless it was converted.
    std::optional<QStringConverter::Encoding> encoding() const { return m_encoding; }

private:
    QByteArray m_converted;
    std::string_view m_view;
    std::string_view m_whole;
    std::optional<QStringConverter::Encoding> m_encoding;
};

/// A name or a label, in UTF-8 or Windows-1252.
QString decodeText(std::string_view bytes);

/// The start of a line or cell, short enough to quote in a message.
QString excerptOf(std::string_view bytes);

} // namespace phasor
