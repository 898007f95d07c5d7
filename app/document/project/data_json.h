#pragma once

#include "app/data/source.h"

#include <QJsonObject>

namespace phasor {

/// Data that a project holds itself, without loss. Arrays are little-endian, in Base64.
QJsonObject dataToJson(const Data& data);

/// Throws Error, naming the key, where sizes or values do not fit together.
Data dataFromJson(Kind kind, const QJsonObject& json);

} // namespace phasor
