#include "app/pipeline/recipe_file.h"

#include "app/data/numbers.h"

#include <QJsonArray>
#include <QMap>

namespace phasor {

QJsonObject recipeFromFormat1(QJsonObject recipe) {
    static const QMap<QString, QString> renamed = {{"spot", "image_notch"}, {"sinusoid", "wave"}};
    const QJsonValue filters = recipe.take("filters");
    if (!filters.isArray())
        throw Error("\"filters\" must be a list");
    QJsonArray steps;
    QJsonArray protections;
    for (const auto entry : filters.toArray()) {
        QJsonObject step = entry.toObject();
        const QString shape = step.take("shape").toString();
        if (shape == "protect") {
            protections.append(step);
            continue;
        }
        if (step.contains("pages"))
            step["scope"] = QJsonObject{{"pages", step.take("pages")}};
        step["step"] = renamed.value(shape, shape);
        steps.append(step);
    }

    // Denoise was a setting, which was there even while it was unused.
    QJsonObject denoise = recipe.take("denoise").toObject();
    const QJsonObject learnt = recipe.take("signal").toObject();
    for (const QString& key : learnt.keys())
        if (learnt[key] != QJsonArray())
            denoise[key] = learnt[key];
    if (!denoise.contains("enabled"))
        denoise["enabled"] = false;
    if (denoise != QJsonObject{{"enabled", false}} &&
        denoise != QJsonObject{{"enabled", false}, {"strength", 1}}) {
        denoise["step"] = "denoise";
        steps.append(denoise);
    }
    recipe["steps"] = steps;
    recipe["scope"] = QJsonObject{{"protections", protections}};
    return recipe;
}

QJsonObject readOptionsFromFormat1(QJsonObject options) {
    if (const QJsonValue size = options.value("pixel_size"); size.isObject()) {
        const auto length = [&](const char* axis) {
            return exactNumber(size[axis].toDouble()) + size["unit"].toString();
        };
        options["pixel_size"] = length("x") + ',' + length("y");
    }
    return options;
}

} // namespace phasor
