#pragma once

#include "app/data/source.h"

#include <QJsonObject>

namespace phasor {

// How a source was read, as a project stores it. The readers throw Error for a damaged value.

QJsonObject optionsToJson(const ReadOptions& options);
ReadOptions optionsFromJson(const QJsonObject& json);

QJsonObject pixelSizeToJson(const PixelSize& size);
std::optional<PixelSize> pixelSizeFromJson(const QJsonValue& json);

Kind kindFromJson(const QJsonValue& json);

/// Throws an Error that names `key`, unless `intact`.
void checkIntact(bool intact, const char* key);

} // namespace phasor
