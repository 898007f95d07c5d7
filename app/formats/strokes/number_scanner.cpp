#include "app/formats/strokes/svg_path.h"

#include "app/formats/input.h"

#include <cmath>
#include <fast_float/fast_float.h>

namespace phasor {

NumberScanner::NumberScanner(const QString& text, std::string_view separators)
    : m_text(QString(text).replace(QChar::Nbsp, ' ').replace(u'−', '-').toUtf8()),
      m_rest(viewOf(m_text)), m_separators(separators) {}

char NumberScanner::peek() {
    while (!m_rest.empty() && (static_cast<unsigned char>(m_rest.front()) <= ' ' ||
                               m_separators.find(m_rest.front()) != std::string_view::npos))
        m_rest.remove_prefix(1);
    return m_rest.empty() ? '\0' : m_rest.front();
}

char NumberScanner::take(std::string_view choices) {
    const char next = peek();
    if (next == 0 || choices.find(next) == std::string_view::npos)
        return 0;
    m_rest.remove_prefix(1);
    return next;
}

std::optional<double> NumberScanner::number() {
    const char* const begin = peek() == '+' ? m_rest.data() + 1 : m_rest.data();
    double value = 0;
    const auto parsed = fast_float::from_chars(begin, m_rest.data() + m_rest.size(), value);
    if (parsed.ec != std::errc() || !std::isfinite(value))
        return std::nullopt;
    m_rest.remove_prefix(parsed.ptr - m_rest.data());
    return value;
}

} // namespace phasor
