#include "app/formats/tables/cell.h"

#include "app/formats/tables/names.h"
#include "app/formats/text/encoding.h"

#include <QSet>
#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>

namespace phasor {
namespace {

bool meansNoValue(std::string_view field) {
    static const QSet<QByteArray> marks = {
        "nan",   "inf",  "infinity", "na",       "n/a",     "n.a.",     "null",
        "none",  "nil",  "nat",      "?",        "*",       ".",        "err",
        "error", "over", "overflow", "overload", "missing", "∞",        "—",
        "–",     "ol",   "#n/a",     "#name?",   "#nv",     "nan(ind)", "ovf"};
    const std::size_t first = field.find_first_not_of("+-*");
    if (first == std::string_view::npos)
        return true;
    field.remove_prefix(first);
    return field.size() < 12 &&
           (field.starts_with("1.#") || (field.starts_with('#') && field.ends_with('!')) ||
            marks.contains(QByteArray(field.data(), std::ssize(field)).toLower()));
}

/// With full-width digits, typographic minus signs and no-break spaces as their ASCII kin.
std::string asciiSpelling(std::string_view field) {
    if (std::ranges::all_of(field, [](unsigned char byte) { return byte < 0x80; }))
        return std::string(field);
    QString text = decodeText(field);
    for (QChar& character : text) {
        const char16_t code = character.unicode();
        if (code >= 0xff01 && code <= 0xff5e)
            character = QChar(code - 0xfee0);
        else if (code == u'−' || code == u'–')
            character = '-';
        else if (code == u'’')
            character = '\'';
        else if (character.isSpace() || code == 0xfeff)
            character = ' ';
    }
    return text.trimmed().toStdString();
}

/// Takes the separators out of a leading "1,234,567"; false if there are none.
bool ungroup(std::string& text, std::string_view separators) {
    const std::size_t first = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    const auto digitsFrom = [&](std::size_t from) {
        return std::find_if_not(text.begin() + static_cast<std::ptrdiff_t>(from), text.end(),
                                isDigit) -
               text.begin() - from;
    };
    std::size_t at = first + digitsFrom(first);
    if (at == first || at > first + 3 || text[first] == '0')
        return false;
    const std::size_t length = text.size();
    for (; at < text.size() && separators.find(text[at]) != std::string_view::npos &&
           digitsFrom(at + 1) == 3;
         at += 3)
        text.erase(at, 1);
    return text.size() < length;
}

std::optional<Cell> parseDressedNumber(std::string_view field, const Dialect& dialect) {
    if (field.size() > 64 || field.find_first_of("0123456789\xef") > 4)
        return std::nullopt;
    std::string text = asciiSpelling(field);
    Cell cell{CellType::Number};
    if (unsigned long long bits = 0; text.starts_with("0x") || text.starts_with("0X")) {
        const auto parsed = std::from_chars(&text[2], text.data() + text.size(), bits, 16);
        cell.number = static_cast<double>(bits);
        return parsed.ec == std::errc() && *parsed.ptr == 0 ? std::optional(cell) : std::nullopt;
    }
    if (text.starts_with('(') && text.ends_with(')'))
        text = '-' + text.substr(1, text.size() - 2);
    else if (text.ends_with('-'))
        text = '-' + text.substr(0, text.size() - 1);
    if (text.starts_with("- ") || text.starts_with("+ "))
        text.erase(1, text.find_first_not_of(' ', 1) - 1);
    // In a comma-separated file, "500 100" is more likely two halves of misread decimals.
    cell.isGrouped = ungroup(text, dialect.decimalMark == ',' ? ".' "
                                   : dialect.separator == ',' ? ",'"
                                                              : ",' ");
    if (const std::size_t d = text.find_first_of("dD");
        d != std::string::npos && text.find_first_of("+-", d) == d + 1)
        text[d] = 'e';
    const std::size_t end =
        text.find_last_of("0123456789", text.find_first_not_of("0123456789+-.,eE"));
    if (end == std::string::npos || !parsePlainNumber(std::string_view(text).substr(0, end + 1),
                                                      dialect.decimalMark, cell.number))
        return std::nullopt;
    const std::string_view unit = trimmed(std::string_view(text).substr(end + 1));
    if (unit.empty())
        return cell;
    // The unit may have been re-encoded, so it is found again in the field itself.
    const std::size_t digitsInUnit = std::ranges::count_if(unit, isDigit);
    std::size_t from = field.find_last_of("0123456789");
    for (std::size_t i = 0; i < digitsInUnit && from > 0 && from != std::string_view::npos; ++i)
        from = field.find_last_of("0123456789", from - 1);
    cell.unit = trimmed(field.substr(from + 1));
    return knownUnit(decodeText(cell.unit)) ? std::optional(cell) : std::nullopt;
}

} // namespace

bool parsePlainNumber(std::string_view field, char decimalMark, double& value) {
    if (field.starts_with('+'))
        field.remove_prefix(1);
    const char* const end = field.data() + field.size();
    const auto parsed = fast_float::from_chars_advanced(
        field.data(), end, value, fast_float::parse_options(fast_float::general, decimalMark));
    return parsed.ptr == end && parsed.ec == std::errc() && std::isfinite(value) && end[-1] != ',';
}

Cell parseCell(std::string_view field, const Dialect& dialect) {
    if (field.empty())
        return {};
    if (double number = 0; parsePlainNumber(field, dialect.decimalMark, number))
        return {CellType::Number, number};
    if (const auto stamp = parseStamp(field))
        return {.type = CellType::Stamp, .stamp = *stamp};
    if (meansNoValue(field))
        return {CellType::Missing};
    return parseDressedNumber(field, dialect).value_or(Cell{CellType::Text});
}

} // namespace phasor
