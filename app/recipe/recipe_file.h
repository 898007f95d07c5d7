#pragma once

#include "app/recipe/recipe.h"

#include <QJsonObject>

namespace phasor {

QJsonObject recipeToJson(Recipe recipe);
/// Throws Error naming the filter and the key at fault.
Recipe recipeFromJson(QJsonObject json);

/// The content of a recipe file.
QByteArray recipeFileBytes(const Recipe& recipe);
Recipe parseRecipe(const QByteArray& fileBytes);
/// Errors name the file.
Recipe readRecipe(const QString& path);

} // namespace phasor
