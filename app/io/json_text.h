#pragma once

#include <QJsonValue>

#include <string_view>

namespace phasor {

/// Parses one object or array within the nesting limit. Errors give the line, counting from
/// `firstLine`.
QJsonValue parseJson(std::string_view utf8, std::size_t firstLine = 1);

/// The length of the object or array that starts `utf8`, or all of it if that never closes.
std::size_t jsonValueLength(std::string_view utf8);

} // namespace phasor
