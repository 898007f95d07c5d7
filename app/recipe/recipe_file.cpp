#include "app/recipe/recipe_file.h"

#include "app/data/error.h"
#include "app/recipe/json_fields.h"
#include "app/recipe/versioned_json.h"

#include <QJsonArray>

namespace phasor {
namespace {

constexpr JsonFormat recipeFormat{"recipe", 1};

template <std::size_t Index = 0>
std::optional<Shape> shapeWithKey(const QString& key) {
    if constexpr (Index == std::variant_size_v<Shape>)
        return std::nullopt;
    else if (key == std::variant_alternative_t<Index, Shape>::key)
        return Shape(std::in_place_index<Index>);
    else
        return shapeWithKey<Index + 1>(key);
}

template <class Value>
FieldWalk walkOf(Value& value) {
    return [&value](FieldVisitor& visitor) { value.visitFields(visitor); };
}

std::vector<std::pair<QString, FieldWalk>> settingGroups(Recipe& recipe) {
    return {{"denoise", walkOf(recipe.denoise)},
            {"signal", walkOf(recipe.signal)},
            {"image", walkOf(recipe.image)},
            {"strokes", walkOf(recipe.strokes)}};
}

Filter filterFromJson(QJsonObject json, const QString& where) {
    const QString key = json.take("shape").toString();
    const auto shape = shapeWithKey(key);
    if (!shape)
        throw Error(Text::tr("%1: \"%2\" is not a known shape").arg(where, key));
    Filter filter{*shape};
    fieldsFromJson(json, where, walkOf(filter));
    return filter;
}

} // namespace

QJsonObject recipeToJson(Recipe recipe) {
    QJsonObject json = fieldsToJson([&](FieldVisitor& visitor) { recipe.visitBorder(visitor); });
    QJsonArray filters;
    for (Filter& filter : recipe.filters) {
        QJsonObject entry = fieldsToJson(walkOf(filter));
        entry["shape"] = std::visit([](const auto& shape) { return shape.key; }, filter.shape);
        filters.append(entry);
    }
    json["filters"] = filters;
    for (const auto& [key, walk] : settingGroups(recipe))
        json[key] = fieldsToJson(walk);
    return json;
}

Recipe recipeFromJson(QJsonObject json) {
    Recipe recipe;
    const QJsonValue filters = json.take("filters");
    if (!filters.isArray())
        throw Error(Text::tr("\"filters\" must be a list"));
    for (const auto entry : filters.toArray())
        recipe.filters.push_back(
            filterFromJson(entry.toObject(), Text::tr("filter %1").arg(recipe.filters.size() + 1)));
    for (const auto& [key, walk] : settingGroups(recipe))
        fieldsFromJson(json.take(key), key, walk);
    fieldsFromJson(json, Text::tr("recipe"),
                   [&](FieldVisitor& visitor) { recipe.visitBorder(visitor); });
    return recipe;
}

QByteArray recipeFileBytes(const Recipe& recipe) {
    return versionedJson(recipeFormat, recipeToJson(recipe));
}

Recipe parseRecipe(const QByteArray& fileBytes) {
    return recipeFromJson(parseVersionedJson(recipeFormat, fileBytes));
}

Recipe readRecipe(const QString& path) {
    try {
        return recipeFromJson(readVersionedJson(recipeFormat, path));
    } catch (const Error& error) {
        throw Error(path + ": " + messageOf(error));
    }
}

} // namespace phasor
