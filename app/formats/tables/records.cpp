#include "app/formats/tables/records.h"

#include <algorithm>

namespace phasor {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// The quote that closes the one at `open`; two in a row stand for one inside the cell.
std::size_t closingQuote(std::string_view text, std::size_t open) {
    std::size_t close = text.find('"', open + 1);
    while (close != nowhere && close + 1 < text.size() && text[close + 1] == '"')
        close = text.find('"', close + 2);
    return close;
}

bool bordersCell(char character) {
    return std::string_view(",;\t |\r\n").find(character) != nowhere;
}

/// Where a quoted cell that starts at `open` ends; `open` itself for a stray quote.
std::size_t endOfQuotedCell(std::string_view text, std::size_t open) {
    constexpr std::size_t longestCell = 400;
    if (open > 0 && !bordersCell(text[open - 1]))
        return open;
    const std::size_t close = closingQuote(text.substr(0, open + longestCell), open);
    if (close == nowhere || (close + 1 < text.size() && !bordersCell(text[close + 1])))
        return open;
    const std::string_view cell = text.substr(open, close - open);
    return std::ranges::count(cell, '\n') > 8 ? open : close;
}

bool isMeridiem(std::string_view field) {
    return field == "AM" || field == "PM" || field == "am" || field == "pm";
}

void splitAtBlanks(std::string_view record, Fields& fields) {
    for (record = trimmed(record); !record.empty();) {
        std::size_t end = record.front() == '"' ? closingQuote(record, 0) : nowhere;
        if (end != nowhere) {
            fields.push_back(trimmed(record.substr(1, end++ - 1)));
        } else {
            end = std::ranges::find_if(record, isBlank) - record.begin();
            const std::string_view field = record.substr(0, end);
            if (isMeridiem(field) && !fields.empty() && fields.back().find(':') != nowhere)
                fields.back() = {fields.back().data(), field.data() + field.size()};
            else
                fields.push_back(field);
        }
        record = trimmed(record.substr(end));
    }
}

} // namespace

std::string_view RecordReader::next() {
    m_line = m_nextLine++;
    std::size_t end = 0;
    for (; end < m_rest.size(); ++end) {
        const auto character = static_cast<unsigned char>(m_rest[end]);
        if (character > '"')
            continue;
        if (character == '\n' || character == '\r')
            break;
        if (character == '"') {
            const std::size_t close = endOfQuotedCell(m_rest, end);
            m_nextLine += std::count(m_rest.begin() + end, m_rest.begin() + close, '\n');
            end = close;
        }
    }
    const std::string_view record = m_rest.substr(0, end);
    m_rest.remove_prefix(end);
    // Text mode on Windows turns a program's own CR LF into CR CR LF.
    const std::size_t ending = m_rest.starts_with("\r\n")     ? 2
                               : m_rest.starts_with("\r\r\n") ? 3
                                                              : 1;
    m_rest.remove_prefix(std::min(ending, m_rest.size()));
    return record;
}

void splitFields(std::string_view record, char separator, Fields& fields) {
    fields.clear();
    if (separator == ' ') {
        splitAtBlanks(record, fields);
        return;
    }
    for (std::size_t begin = 0; begin <= record.size();) {
        while (begin < record.size() && record[begin] == ' ')
            ++begin;
        const std::size_t close =
            begin < record.size() && record[begin] == '"' ? closingQuote(record, begin) : nowhere;
        std::size_t end = close == nowhere ? begin : close;
        while (end < record.size() && record[end] != separator)
            ++end;
        std::string_view field = trimmed(record.substr(begin, end - begin));
        if (close != nowhere && field.size() == close - begin + 1)
            field = trimmed(field.substr(1, field.size() - 2));
        fields.push_back(field);
        begin = end + 1;
    }
}

std::size_t commentMarker(std::string_view record, char separator) {
    std::size_t first = 0;
    while (first < record.size() && record[first] == ' ')
        ++first;
    if (first == record.size() || isDigit(record[first]))
        return 0;
    const std::string_view text = record.substr(first);
    const std::string_view word = {text.begin(), std::ranges::find(text, separator)};
    const bool isSpreadsheetError =
        word.starts_with("#N/A") || word == "#NAME?" || (word.size() < 9 && word.ends_with('!'));
    const bool marked = (text.front() == '#' && !isSpreadsheetError) || text.front() == '%' ||
                        text.front() == '!' || text.starts_with("//") || text.starts_with("```") ||
                        (text.front() == ';' && separator != ';');
    return marked ? std::min(record.find_first_not_of("#%!/`; ", first), record.size()) : 0;
}

} // namespace phasor
