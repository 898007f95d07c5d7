#pragma once

#include "app/steps/recipe.h"

#include <QJsonObject>

namespace phasor {

/// A kind of file that Phasor saves. Raise `version` with any change that an older release would
/// misread, and keep reading every earlier one.
struct JsonFormat {
    const char* name; ///< "recipe" or "project"
    int version;
};

/// The file's bytes: `content` with the format's name and version added.
QByteArray versionedJson(const JsonFormat& format, QJsonObject content);

struct VersionedJson {
    QJsonObject content; ///< without the name and the version
    int version = 0;
};

/// Throws Error for any other file or a newer version.
VersionedJson parseVersionedJson(const JsonFormat& format, const QByteArray& bytes);
VersionedJson readVersionedJson(const JsonFormat& format, const QString& path);

/// A recipe as it was saved. What order format 1 meant depends on the kind of data.
class SavedRecipe {
public:
    SavedRecipe() = default;
    /// `json` is of that version of the format. Throws Error naming the step and the key at fault.
    SavedRecipe(QJsonObject json, int version);
    static SavedRecipe parse(const QByteArray& fileBytes);
    /// Errors name the file.
    static SavedRecipe read(const QString& path);

    Recipe forKind(Kind kind) const;

private:
    Recipe m_recipe;
    bool m_isOrdered = true;
};

QJsonObject recipeToJson(Recipe recipe);
/// The content of a recipe file.
QByteArray recipeFileBytes(const Recipe& recipe);

// All that exists for the sake of format 1. Keys that neither format knows are passed on, for the
// reader to refuse.

/// Its steps have no order yet: each belongs at its usual place.
QJsonObject recipeFromFormat1(QJsonObject recipe);
/// The options that a project's source was read with.
QJsonObject readOptionsFromFormat1(QJsonObject options);

} // namespace phasor
