#include "app/pipeline/recipe_file.h"

#include "app/data/describe.h"
#include "app/data/error.h"
#include "app/data/field_json.h"

#include <QFile>
#include <QJsonDocument>

namespace phasor {
namespace {

constexpr JsonFormat recipeFormat{"recipe", 2};

SavedRecipe savedIn(const VersionedJson& file) {
    return {file.content, file.version};
}

} // namespace

QByteArray versionedJson(const JsonFormat& format, QJsonObject content) {
    content["format"] = QString("phasor-") + format.name;
    content["version"] = format.version;
    return QJsonDocument(content).toJson();
}

VersionedJson readVersionedJson(const JsonFormat& format, const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(file.errorString());
    if (!file.peek(4096).contains('{'))
        throw Error("this is not a Phasor %1", format.name);
    return parseVersionedJson(format, file.readAll());
}

VersionedJson parseVersionedJson(const JsonFormat& format, const QByteArray& bytes) {
    QJsonParseError problem{};
    QJsonObject content = QJsonDocument::fromJson(bytes, &problem).object();
    if (problem.error != QJsonParseError::NoError)
        throw Error("line %1: %2. This is not a whole Phasor %3",
                    bytes.left(problem.offset).count('\n') + 1, problem.errorString(), format.name);
    const QString name = content.take("format").toString();
    const int version = content.take("version").toInt();
    if (name != QString("phasor-") + format.name || version < 1)
        throw Error("this is not a Phasor %1", format.name);
    if (version > format.version)
        throw Error("this %1 has format version %2, and Phasor %3 reads up to version %4. Open it "
                    "with a newer Phasor",
                    format.name, version, phasor::version(), format.version);
    return {content, version};
}

SavedRecipe::SavedRecipe(QJsonObject json, int version) : m_isOrdered(version > 1) {
    if (version == 1)
        json = recipeFromFormat1(json);
    if (!json.value("steps").isArray())
        throw Error("\"steps\" must be a list");
    for (const auto step : json.value("steps").toArray())
        if (!step.toObject().contains("step"))
            throw Error("each of \"steps\" must say which it is, under \"step\"");
    fieldsFromJson(json, Text::tr("recipe"), walkOf(m_recipe));
}

SavedRecipe SavedRecipe::parse(const QByteArray& fileBytes) {
    return savedIn(parseVersionedJson(recipeFormat, fileBytes));
}

SavedRecipe SavedRecipe::read(const QString& path) {
    try {
        return savedIn(readVersionedJson(recipeFormat, path));
    } catch (const Error& error) {
        throw Error(path + ": " + messageOf(error));
    }
}

Recipe SavedRecipe::forKind(Kind kind) const {
    Recipe recipe = m_recipe;
    if (!m_isOrdered)
        for (Step& step : std::exchange(recipe.steps, {}))
            recipe.add(std::move(step), kind);
    return recipe;
}

QJsonObject recipeToJson(Recipe recipe) {
    QJsonObject json = fieldsToJson(walkOf(recipe));
    json["steps"] = json["steps"].toArray();
    return json;
}

QByteArray recipeFileBytes(const Recipe& recipe) {
    return versionedJson(recipeFormat, recipeToJson(recipe));
}

} // namespace phasor
