#pragma once

#include "app/data/fields.h"

#include <QJsonObject>

namespace phasor {

/// Empty texts, lists and nested values are left out.
QJsonObject fieldsToJson(const FieldWalk& walk);
/// Absent keys keep their defaults. Throws Error, naming `where`, for a key that is unknown, of the
/// wrong type or out of range: a misspelt setting must not be dropped in silence.
void fieldsFromJson(const QJsonValue& json, const QString& where, const FieldWalk& walk);

/// Sets those of the fields that `state` has a fitting value for, and leaves the others.
void restoreFields(const FieldWalk& walk, const QJsonObject& state);

} // namespace phasor
