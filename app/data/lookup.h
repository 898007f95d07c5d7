#pragma once

#include <QStringList>
#include <optional>

namespace phasor {

/// Finds `wanted` as a name, then as a 1-based index, then as a unique part of a name.
std::optional<std::size_t> lookUpName(const QStringList& names, const QString& wanted);
/// The same, throwing an Error that lists the choices. `noun` is "channel" or "column".
std::size_t findByNameOrIndex(const QStringList& names, const QString& wanted, const QString& noun);

} // namespace phasor
