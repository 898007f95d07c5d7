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

QJsonObject lookToJson(const StrokeLook& look) {
    return {{"line", qint64{look.line}}, {"fill", qint64{look.fill}},
            {"width", look.width},       {"dashes", packed(look.dashes)},
            {"even_odd", look.evenOdd},  {"round", look.round},
            {"shape", look.shape}};
}

StrokeLook lookFromJson(const QJsonObject& json) {
    return {static_cast<std::uint32_t>(json["line"].toInteger()),
            static_cast<std::uint32_t>(json["fill"].toInteger()),
            json["width"].toDouble(1),
            unpacked<double>(json, "dashes"),
            json["even_odd"].toBool(),
            json["round"].toBool(),
            json["shape"].toInt(-1)};
}

QJsonObject heldToJson(const Strokes& drawing) {
    QJsonArray strokes;
    for (const Stroke& stroke : drawing.strokes) {
        QJsonObject fields{{"points", packed(stroke.points)},
                           {"pressure", packed(stroke.pressure)},
                           {"time", packed(stroke.time)},
                           {"closed", stroke.closed},
                           {"drawing", stroke.drawing}};
        if (stroke.look)
            fields["look"] = lookToJson(*stroke.look);
        if (!stroke.labels.isEmpty())
            fields["labels"] = QJsonArray::fromStringList(stroke.labels);
        if (stroke.outline >= 0)
            fields["outline"] = stroke.outline;
        strokes.append(fields);
    }
    QJsonArray captions;
    for (const auto& [text, place, colour, anchor] : drawing.captions)
        captions.append(QJsonArray{text, place.m11(), place.m12(), place.m21(), place.m22(),
                                   place.dx(), place.dy(), qint64{colour}, anchor});
    const std::optional<QRectF>& page = drawing.page;
    return {{"strokes", strokes},
            {"time_unit", drawing.timeUnit},
            {"unit", drawing.unit},
            {"unit_size", drawing.unitSize},
            {"page",
             page ? QJsonArray{page->x(), page->y(), page->width(), page->height()} : QJsonArray()},
            {"label_names", QJsonArray::fromStringList(drawing.labelNames)},
            {"captions", captions}};
}

Strokes strokesFromJson(const QJsonObject& json) {
    checkIntact(json["strokes"].isArray(), "strokes");
    Strokes drawing{.timeUnit = json["time_unit"].toString(),
                    .unit = json["unit"].toString(),
                    .unitSize = json["unit_size"].toDouble(1),
                    .labelNames = json["label_names"].toVariant().toStringList()};
    checkIntact(drawing.unitSize > 0, "unit_size");
    if (const QJsonArray page = json["page"].toArray(); page.size() == 4)
        drawing.page =
            QRectF(page[0].toDouble(), page[1].toDouble(), page[2].toDouble(), page[3].toDouble());
    for (const QJsonValue entry : json["captions"].toArray()) {
        const auto at = [&](int index) { return entry[index].toDouble(); };
        drawing.captions.push_back({entry[0].toString(),
                                    {at(1), at(2), at(3), at(4), at(5), at(6)},
                                    static_cast<std::uint32_t>(entry[7].toInteger()),
                                    at(8)});
    }
    for (const auto entry : json["strokes"].toArray()) {
        const QJsonObject fields = entry.toObject();
        std::vector<Point> points = unpacked<Point>(fields, "points");
        const std::size_t count = points.size();
        checkIntact(count > 0, "points");
        drawing.strokes.push_back({std::move(points),
                                   unpackedBeside<double>(fields, "pressure", count),
                                   unpackedBeside<double>(fields, "time", count),
                                   fields["closed"].toBool(), fields["drawing"].toInt()});
        Stroke& stroke = drawing.strokes.back();
        if (fields.contains("look"))
            stroke.look = lookFromJson(fields["look"].toObject());
        stroke.labels = fields["labels"].toVariant().toStringList();
        stroke.outline = fields["outline"].toInt(-1);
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
