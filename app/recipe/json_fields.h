#pragma once

#include "app/recipe/fields.h"

#include <QJsonObject>

#include <functional>

namespace phasor {

using FieldWalk = std::function<void(FieldVisitor&)>;

QJsonObject fieldsToJson(const FieldWalk& walk);

/// Absent keys keep their defaults. Throws Error, naming `where`, for a key that is unknown, of the
/// wrong type or out of range: a misspelt setting must not be dropped in silence.
void fieldsFromJson(const QJsonValue& json, const QString& where, const FieldWalk& walk);

/// Whether the field's bounds allow the frequency.
bool frequencyFits(const Field& field, const Frequency& frequency);

} // namespace phasor
