#pragma once

#include <QByteArray>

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

private:
    QByteArray m_converted;
    std::string_view m_view;
};

/// As UTF-8 if the bytes are valid UTF-8, and as Windows-1252 otherwise.
QString decodeText(std::string_view bytes);

/// The start of a line or cell, short enough to quote in a message.
QString excerptOf(std::string_view bytes);

} // namespace phasor
