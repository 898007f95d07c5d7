#pragma once

#include <string_view>
#include <vector>

namespace phasor {

/// How a table is spelt.
struct Dialect {
    char separator = ','; ///< ' ' stands for any run of blanks
    char decimalMark = '.';
};

inline bool isBlank(char character) {
    return character == ' ' || character == '\t' || character == '\0';
}

inline bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}

/// Walks through text line by line, whatever its line ends. A quoted cell may span lines.
class RecordReader {
public:
    explicit RecordReader(std::string_view text, std::size_t firstLine = 1)
        : m_rest(text), m_nextLine(firstLine) {}

    bool atEnd() const { return m_rest.empty(); }
    std::string_view next();
    std::string_view rest() const { return m_rest; }
    /// The line on which the latest record began.
    std::size_t line() const { return m_line; }

private:
    std::string_view m_rest;
    std::size_t m_line = 0;
    std::size_t m_nextLine;
};

using Fields = std::vector<std::string_view>;

/// Replaces `fields` by those of `record`, trimmed and without their outer quotes.
void splitFields(std::string_view record, char separator, Fields& fields);

/// The length of the comment marker that starts `record`, blanks included; 0 if there is none.
std::size_t commentMarker(std::string_view record, char separator);

} // namespace phasor
