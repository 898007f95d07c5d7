#include "app/document/project/data_json.h"

#include "app/data/limits.h"

#include <QJsonArray>

#include <bit>
#include <cstring>

namespace phasor {
namespace {

void checkIntact(bool intact, const char* key) {
    if (!intact)
        throw Error("the project is damaged: \"%1\" is missing or wrong", key);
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

static_assert(std::endian::native == std::endian::little,
              "arrays are stored as they lie in memory");

template <class Values>
QString packed(const Values& values) {
    const auto bytes = std::as_bytes(std::span(values));
    return QString::fromLatin1(
        QByteArray::fromRawData(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))
            .toBase64());
}

template <class T>
std::vector<T> unpacked(const QJsonObject& json, const char* key) {
    const auto bytes = QByteArray::fromBase64Encoding(json[key].toString().toLatin1(),
                                                      QByteArray::AbortOnBase64DecodingErrors);
    checkIntact(bytes && bytes.decoded.size() % sizeof(T) == 0, key);
    std::vector<T> values(bytes.decoded.size() / sizeof(T));
    std::copy_n(bytes.decoded.data(), bytes.decoded.size(), reinterpret_cast<char*>(values.data()));
    if constexpr (!std::is_same_v<T, char>)
        for (const T& value : values)
            checkIntact(std::isfinite(std::real(value)) && std::isfinite(std::imag(value)), key);
    return values;
}

/// Either absent, or one value for each of `count`.
template <class T>
std::vector<T> unpackedBeside(const QJsonObject& json, const char* key, std::size_t count) {
    std::vector<T> values = unpacked<T>(json, key);
    checkIntact(values.empty() || values.size() == count, key);
    return values;
}

SampleType sampleTypeFromJson(const QJsonValue& json) {
    int index = static_cast<int>(SampleType::Float64);
    while (index >= 0 && json != numpyName(static_cast<SampleType>(index)))
        --index;
    checkIntact(index >= 0, "dtype");
    return static_cast<SampleType>(index);
}

QJsonObject heldToJson(const Signal& signal) {
    QJsonArray channels;
    for (const Channel& channel : signal.channels)
        channels.append(QJsonObject{{"name", channel.name},
                                    {"unit", channel.unit},
                                    {"offset", channel.offset},
                                    {"codes", channel.holdsCodes},
                                    {"samples", packed(channel.samples)},
                                    {"imaginary", packed(channel.imaginary)},
                                    {"exact", packed(channel.exact)}});
    return {{"channels", channels},
            {"rate", signal.rate ? QJsonValue(*signal.rate) : QJsonValue()},
            {"axis_unit", signal.axisUnit},
            {"start", signal.start},
            {"dtype", numpyName(signal.storedType)},
            {"audio_format", signal.audioFormat}};
}

Signal signalFromJson(const QJsonObject& json) {
    Signal signal{.axisUnit = json["axis_unit"].toString(),
                  .start = json["start"].toDouble(),
                  .storedType = sampleTypeFromJson(json["dtype"]),
                  .audioFormat = json["audio_format"].toInt()};
    if (!json["rate"].isNull()) {
        checkIntact(json["rate"].toDouble() > 0, "rate");
        signal.rate = json["rate"].toDouble();
    }
    for (const auto entry : json["channels"].toArray()) {
        const QJsonObject fields = entry.toObject();
        Channel& channel = signal.channels.emplace_back(
            Channel{fields["name"].toString(), fields["unit"].toString(),
                    unpacked<float>(fields, "samples")});
        checkIntact(channel.samples.size() == signal.length(), "samples");
        channel.offset = fields["offset"].toDouble();
        channel.holdsCodes = fields["codes"].toBool();
        channel.exact = unpackedBeside<double>(fields, "exact", signal.length());
        channel.imaginary = unpackedBeside<float>(fields, "imaginary", signal.length());
        checkIntact(channel.imaginary.empty() != signal.isComplex(), "imaginary");
    }
    checkIntact(signal.length() > 0, "channels");
    return signal;
}

QJsonObject heldToJson(const Image& image) {
    QJsonObject json{{"width", image.width},
                     {"height", image.height},
                     {"channels", image.channels},
                     {"pages", image.pages},
                     {"dtype", numpyName(image.type)},
                     {"icc_profile", packed(image.iccProfile)},
                     {"samples", packed(image.bytes())}};
    if (image.pixelSize)
        json["pixel_size"] = pixelSizeToJson(*image.pixelSize);
    if (image.noData)
        json["no_data"] = *image.noData;
    QJsonArray axes;
    for (const StackAxis& axis : image.axes)
        axes.append(QJsonObject{{"name", QString(axis.name)},
                                {"size", axis.size},
                                {"step", axis.step},
                                {"unit", axis.unit}});
    json["axes"] = axes;
    return json;
}

Image imageFromJson(const QJsonObject& json) {
    const std::vector<char> profile = unpacked<char>(json, "icc_profile");
    ImageInfo info{json["width"].toInt(),
                   json["height"].toInt(),
                   json["channels"].toInt(),
                   json["pages"].toInt(),
                   sampleTypeFromJson(json["dtype"]),
                   pixelSizeFromJson(json["pixel_size"]),
                   QByteArray(profile.data(), std::ssize(profile))};
    checkIntact(info.width > 0 && info.height > 0 && info.pages > 0, "width, height or pages");
    if (json["no_data"].isDouble())
        info.noData = json["no_data"].toDouble();
    double pages = 1;
    for (const QJsonValue axis : json["axes"].toArray()) {
        info.axes.push_back({axis["name"].toString().toLatin1().append('S').front(),
                             std::max(1, axis["size"].toInt()), axis["step"].toDouble(),
                             axis["unit"].toString()});
        pages *= info.axes.back().size;
    }
    checkIntact(info.axes.empty() || pages == info.pages, "axes");
    checkIntact(info.channels >= 1 && info.channels <= 4, "channels");
    checkPixelCount(1.0 * info.width * info.height * info.pages);
    const std::vector<char> samples = unpacked<char>(json, "samples");
    checkIntact(samples.size() ==
                    info.pixelsPerPage() * info.pages * info.channels * bytesPerSample(info.type),
                "samples");
    Image image(info);
    std::memcpy(image.bytes().data(), samples.data(), samples.size());
    return image;
}

QJsonObject heldToJson(const Strokes& drawing) {
    QJsonArray strokes;
    for (const Stroke& stroke : drawing.strokes)
        strokes.append(QJsonObject{{"points", packed(stroke.points)},
                                   {"pressure", packed(stroke.pressure)},
                                   {"time", packed(stroke.time)},
                                   {"closed", stroke.closed},
                                   {"drawing", stroke.drawing}});
    return {{"strokes", strokes}, {"time_unit", drawing.timeUnit}};
}

Strokes strokesFromJson(const QJsonObject& json) {
    checkIntact(json["strokes"].isArray(), "strokes");
    Strokes drawing{.timeUnit = json["time_unit"].toString()};
    for (const auto entry : json["strokes"].toArray()) {
        const QJsonObject fields = entry.toObject();
        std::vector<Point> points = unpacked<Point>(fields, "points");
        const std::size_t count = points.size();
        checkIntact(count > 0, "points");
        drawing.strokes.push_back({std::move(points),
                                   unpackedBeside<double>(fields, "pressure", count),
                                   unpackedBeside<double>(fields, "time", count),
                                   fields["closed"].toBool(), fields["drawing"].toInt()});
    }
    return drawing;
}

} // namespace

QJsonObject dataToJson(const Data& data) {
    return std::visit([](const auto& held) { return heldToJson(held); }, data);
}

Data dataFromJson(Kind kind, const QJsonObject& json) {
    if (kind == Kind::Signal)
        return signalFromJson(json);
    if (kind == Kind::Image)
        return imageFromJson(json);
    return strokesFromJson(json);
}

} // namespace phasor
