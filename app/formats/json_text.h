#pragma once

#include <QJsonValue>

#include <string_view>

namespace phasor {

/// Parses the object or array that starts `utf8`, and takes it off. Errors give the line, counting
/// from `firstLine`.
QJsonValue takeJson(std::string_view& utf8, std::size_t firstLine = 1);

} // namespace phasor
