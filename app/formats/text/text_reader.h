#pragma once

#include "app/formats/format.h"

namespace phasor {

struct TableOutline;

enum class TextKind { Table, Svg, Xml, Json };

/// What a text is, and the part of it that is the document.
std::pair<TextKind, std::string_view> documentIn(std::string_view text, const QString& extension);

Claim claimOfText(const Input& input, TextKind first, TextKind last);
/// For the format that has the kinds of text from `First` to `Last`.
template <TextKind First, TextKind Last = First>
Claim claimText(const Input& input, const ReadOptions& /*options*/) {
    return claimOfText(input, First, Last);
}

/// Reads pen strokes from an XML or a JSON document.
Strokes readInk(TextKind kind, std::string_view document, Progress& progress);
/// Reads XML, JSON or a table, whichever the text is.
Data readText(const Input& input, const ReadOptions& options, Progress& progress);
/// The same. Only a table fills `outline`.
Data readOutlined(const Input& input, const ReadOptions& options, Progress& progress,
                  TableOutline* outline);

} // namespace phasor
