#include "app/io/text/encoding.h"

#include "app/io/input.h"
#include "app/io/limits.h"

#include <QStringDecoder>

#include <algorithm>

namespace phasor {
namespace {

constexpr std::size_t sniffedBytes = 4096;

/// UTF-16 or UTF-32, by byte-order mark or by the zero bytes of Latin characters.
std::optional<QStringConverter::Encoding> wideEncoding(std::string_view bytes) {
    const std::string_view head = bytes.substr(0, sniffedBytes);
    if (const auto marked = QStringConverter::encodingForData(QByteArrayView(head)))
        return marked == QStringConverter::Utf8 ? std::nullopt : marked;
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < head.size(); ++i)
        zeros[i % 2] += head[i] == '\0';
    if (zeros[1] * 5 > head.size() * 2 && zeros[0] * 50 <= head.size())
        return QStringConverter::Utf16LE;
    if (zeros[0] * 5 > head.size() * 2 && zeros[1] * 50 <= head.size())
        return QStringConverter::Utf16BE;
    return std::nullopt;
}

} // namespace

bool looksLikeText(std::string_view bytes) {
    const Utf8Text text(bytes.substr(0, sniffedBytes));
    const std::string_view head = text.view();
    const std::size_t controls = std::count_if(head.begin(), head.end(), [](unsigned char byte) {
        return byte < ' ' && (byte < '\t' || byte > '\r') && byte != 0x1a && byte != 0x1f;
    });
    const std::size_t plain =
        std::count_if(head.begin(), head.end(), [](unsigned char byte) { return byte < 0x80; });
    return controls * 50 <= head.size() &&
           (plain * 10 >= head.size() * 7 ||
            QByteArrayView(head.substr(0, head.rfind('\n'))).isValidUtf8());
}

Utf8Text::Utf8Text(std::string_view bytes) : m_view(bytes) {
    if (const auto encoding = wideEncoding(bytes)) {
        checkFreeMemory(2.5 * static_cast<double>(bytes.size()));
        m_converted = QString(QStringDecoder(*encoding)(QByteArrayView(bytes))).toUtf8();
        m_view = viewOf(m_converted);
    }
    while (m_view.starts_with("\xef\xbb\xbf"))
        m_view.remove_prefix(3);
    // DOS ended text with Ctrl-Z, and loggers that lose power leave zeros.
    m_view = m_view.substr(0, m_view.find_last_not_of(std::string_view("\x1a\0", 2)) + 1);
}

QString decodeText(std::string_view bytes) {
    if (QByteArrayView(bytes).isValidUtf8())
        return toQString(bytes);
    constexpr char16_t windows1252[] = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";
    QString text = QString::fromLatin1(QByteArrayView(bytes));
    for (QChar& character : text)
        if (character.unicode() >= 0x80 && character.unicode() < 0xa0)
            character = windows1252[character.unicode() - 0x80];
    return text;
}

QString excerptOf(std::string_view bytes) {
    constexpr qsizetype longest = 48;
    QString text = decodeText(bytes.substr(0, 1000)).simplified();
    text.removeIf([](QChar character) { return character.category() == QChar::Other_Control; });
    return text.size() > longest ? text.left(longest) + u'…' : text;
}

} // namespace phasor
