#include "app/formats/text/text_patch.h"

#include <QStringEncoder>

#include <charconv>
#include <cmath>

namespace phasor {

TextPatch::TextPatch(const Input& original, const QString& path)
    : m_original(original), m_text(original.bytes()), m_file(path), m_next(m_text.whole().data()),
      m_flushed(m_next) {
    if (const auto encoding = m_text.encoding())
        if (const QByteArray mark = QStringEncoder(*encoding)(QString(QChar::ByteOrderMark));
            original.bytes().starts_with(viewOf(mark)))
            m_file.write(viewOf(mark));
}

void TextPatch::replace(std::string_view part, std::string_view with) {
    m_pending.append(m_next, part.data()).append(with);
    m_next = part.data() + part.size();
    if (m_pending.size() > 1 << 20)
        flush();
}

void TextPatch::commit() {
    replace(m_text.whole().substr(m_text.whole().size()), {});
    flush();
    m_file.commit();
}

void TextPatch::flush() {
    if (const auto encoding = m_text.encoding())
        m_file.write(viewOf(QByteArray(QStringEncoder(*encoding)(toQString(m_pending)))));
    else
        m_file.write(m_pending);
    m_pending.clear();
    m_original.release({std::exchange(m_flushed, m_next), m_next});
}

int decimalsFor(double magnitude) {
    return magnitude > 0 ? std::max(0, 7 - static_cast<int>(std::floor(std::log10(magnitude)))) : 0;
}

std::string speltLike(std::string_view model, double value, int decimals, char mark,
                      std::size_t room) {
    constexpr int mostDecimals = 20;
    const std::size_t exponent =
        model.starts_with("0x") ? std::string_view::npos : model.find_first_of("eEdD");
    const std::size_t point = model.find(mark);
    const auto own = static_cast<int>(
        point < std::min(exponent, model.size())
            ? std::min<std::size_t>(std::min(exponent, model.size()) - point - 1, mostDecimals)
            : 0);
    const bool isScientific = exponent != std::string_view::npos || decimals > mostDecimals;
    std::string text;
    for (int digits = std::max(own, isScientific ? 7 : decimals);; --digits) {
        std::array<char, 400> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init): it is
                                      // filled as far as it is read.
        text.assign(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value,
                                                 isScientific ? std::chars_format::scientific
                                                              : std::chars_format::fixed,
                                                 digits)
                                       .ptr);
        const std::size_t end = std::min(text.find('e'), text.size());
        std::size_t kept = end;
        for (int left = digits; left > own && text[kept - 1] == '0'; --left)
            --kept;
        kept -= text[kept - 1] == '.' ? 1 : 0;
        text.erase(kept, end - kept);
        if (text.find_first_not_of("-0.") == std::string::npos && text.front() == '-')
            text.erase(0, 1);
        if (model.starts_with('+') && text.front() != '-')
            text.insert(0, 1, '+');
        if (text.size() <= room || digits <= own)
            break;
    }
    std::ranges::replace(text, '.', mark);
    if (exponent != std::string_view::npos)
        std::ranges::replace(text, 'e', model[exponent]);
    return text;
}

} // namespace phasor
