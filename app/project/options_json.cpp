#include "app/project/options_json.h"

#include "app/data/error.h"

#include <QJsonArray>

namespace phasor {
namespace {

constexpr std::pair<const char*, QString ReadOptions::*> textOptions[] = {
    {"axis_column", &ReadOptions::axisColumn},
    {"axis_unit", &ReadOptions::axisUnit},
    {"separator", &ReadOptions::separator},
    {"decimal_mark", &ReadOptions::decimalMark},
    {"raw_type", &ReadOptions::rawType}};

} // namespace

void checkIntact(bool intact, const char* key) {
    if (!intact)
        throw Error(Text::tr("the project is damaged: \"%1\" is missing or wrong").arg(key));
}

Kind kindFromJson(const QJsonValue& json) {
    const QStringList names{kindName(Kind::Signal), kindName(Kind::Image), kindName(Kind::Strokes)};
    checkIntact(names.contains(json.toString()), "kind");
    return static_cast<Kind>(names.indexOf(json.toString()));
}

QJsonObject pixelSizeToJson(const PixelSize& size) {
    return {{"x", size.x}, {"y", size.y}, {"z", size.z}, {"unit", size.unit}};
}

std::optional<PixelSize> pixelSizeFromJson(const QJsonValue& json) {
    if (json.isUndefined())
        return std::nullopt;
    PixelSize size{json["x"].toDouble(), json["y"].toDouble(), json["z"].toDouble(),
                   json["unit"].toString()};
    checkIntact(size.x > 0 && size.y > 0 && size.z >= 0, "pixel_size");
    return size;
}

QJsonObject optionsToJson(const ReadOptions& options) {
    QJsonObject json;
    if (options.kind)
        json["kind"] = kindName(*options.kind);
    if (options.rate)
        json["rate"] = *options.rate;
    if (!options.channels.isEmpty())
        json["channels"] = QJsonArray::fromStringList(options.channels);
    if (options.pixelSize)
        json["pixel_size"] = pixelSizeToJson(*options.pixelSize);
    for (const auto& [key, member] : textOptions)
        if (!(options.*member).isEmpty())
            json[key] = options.*member;
    return json;
}

ReadOptions optionsFromJson(const QJsonObject& json) {
    ReadOptions options;
    if (json.contains("kind"))
        options.kind = kindFromJson(json["kind"]);
    if (json.contains("rate")) {
        checkIntact(json["rate"].toDouble() > 0, "rate");
        options.rate = json["rate"].toDouble();
    }
    options.channels = json["channels"].toVariant().toStringList();
    options.pixelSize = pixelSizeFromJson(json["pixel_size"]);
    for (const auto& [key, member] : textOptions)
        options.*member = json[key].toString();
    return options;
}

} // namespace phasor
