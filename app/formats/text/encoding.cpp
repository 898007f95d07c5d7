#include "app/formats/text/encoding.h"

#include "app/data/limits.h"
#include "app/formats/input.h"

#include <QStringDecoder>

#include <algorithm>
#include <uniconv.h>

namespace phasor {
// libunistring exports this without declaring it.
extern "C" int libunistring_uniconv_register_autodetect(const char* name,
                                                        const char* const* encodings);

bool looksLikeText(std::string_view bytes) {
    const Utf8Text text(bytes.substr(0, 4096));
    const std::string_view head = text.view();
    const std::size_t controls = std::ranges::count_if(head, [](unsigned char byte) {
        return byte < ' ' && (byte < '\t' || byte > '\r') && byte != 0x1a && byte != 0x1f;
    });
    const std::size_t plain =
        std::ranges::count_if(head, [](unsigned char byte) { return byte < 0x80; });
    // A binary header of small integers passes for UTF-32, but for its zeros.
    return controls * 50 <= head.size() && std::ranges::count(head.substr(0, 64), 0) < 8 &&
           (plain * 10 >= head.size() * 7 ||
            QByteArrayView(head.substr(0, head.rfind('\n'))).isValidUtf8());
}

Utf8Text::Utf8Text(std::string_view bytes) : m_view(bytes) {
    const char16_t first = bytes.size() < 2 ? 0 : bytes[bytes[0] == 0 ? 1 : 0] & 0x7f;
    if (const auto encoding = QStringConverter::encodingForData(QByteArrayView(bytes), first);
        encoding > QStringConverter::Utf8) {
        checkFreeMemory(2.5 * static_cast<double>(bytes.size()));
        m_converted = QString(QStringDecoder(*encoding)(QByteArrayView(bytes))).toUtf8();
        m_view = viewOf(m_converted);
        m_encoding = encoding;
    }
    m_whole = m_view;
    while (m_view.starts_with("\xef\xbb\xbf"))
        m_view.remove_prefix(3);
    // DOS ended text with Ctrl-Z, and loggers that lose power leave zeros.
    m_view = m_view.substr(0, m_view.find_last_not_of(std::string_view("\x1a\0", 2)) + 1);
}

QString decodeText(std::string_view bytes) {
    static constexpr const char* encodings[] = {"UTF-8", "CP1252", "ISO-8859-1", nullptr};
    [[maybe_unused]] static const int known =
        libunistring_uniconv_register_autodetect("typed", encodings);
    // Without the blank, a last letter such as Windows' é would pass for UTF-8 that was cut short.
    const std::string ended = std::string(bytes) + ' ';
    std::size_t length = 0;
    const std::unique_ptr<std::uint16_t, decltype(&std::free)> text(
        u16_conv_from_encoding("typed", iconveh_question_mark, ended.data(), ended.size(), nullptr,
                               nullptr, &length),
        std::free);
    return QString(reinterpret_cast<const QChar*>(text.get()),
                   std::max<qsizetype>(static_cast<qsizetype>(length) - 1, 0));
}

QString excerptOf(std::string_view bytes) {
    constexpr qsizetype longest = 48;
    QString text = decodeText(bytes.substr(0, 1000)).simplified();
    text.removeIf([](QChar character) { return character.category() == QChar::Other_Control; });
    return text.size() > longest ? text.left(longest) + u'…' : text;
}

} // namespace phasor
