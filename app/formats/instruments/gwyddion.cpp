#include "app/data/units.h"
#include "app/formats/datasets.h"
#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/pixels.h"
#include "app/formats/instruments/byte_reader.h"
#include "app/formats/text/encoding.h"

#include <map>

namespace phasor {
namespace {

/// One of Gwyddion's serialised objects.
struct GwyObject {
    GwyObject(ByteReader& in, int depth) : type(in.text()) {
        checkNesting(depth);
        for (ByteReader own(in.take(in.next<quint32>())); !own.atEnd();) {
            const std::string name(own.text());
            const auto kind = own.next<char>();
            const std::size_t count = kind < 'a' ? own.next<quint32>() : 1;
            if (const std::size_t size =
                    std::string_view("bc..i...qd").find(static_cast<char>(kind | 0x20));
                size != std::string_view::npos && kind != '.')
                values[name] = own.take(count, size < 2 ? 1 : size / 4 * 4);
            else
                for (std::size_t i = 0; i < count; ++i)
                    (kind | 0x20) == 'o'
                        ? void(objects.emplace_back(name, GwyObject(own, depth + 1)))
                        : void(values[name] = own.text());
        }
    }

    std::string_view value(const std::string& name) const {
        return values.contains(name) ? values.at(name) : std::string_view();
    }
    template <class T>
    T number(const char* name) const {
        return ByteReader(value(name)).next<T>();
    }
    QString unit(const char* name) const {
        const auto found =
            std::ranges::find(objects, name, &std::pair<std::string, GwyObject>::first);
        return found != objects.end() ? decodeText(found->second.value("unitstr")) : QString();
    }

    std::string_view type;
    std::map<std::string, std::string_view> values;
    std::vector<std::pair<std::string, GwyObject>> objects;
};

Data readGwyddion(const Input& input, const ReadOptions& options, Progress& progress) {
    ByteReader in(input.bytes().substr(4));
    const GwyObject file(in, 0);
    std::map<int, const std::pair<std::string, GwyObject>*> byNumber;
    for (const auto& entry : file.objects)
        if (entry.second.type == "GwyDataField" && entry.first.ends_with("/data"))
            byNumber[toQString(entry.first).section('/', 1, 1).toInt()] = &entry;
    std::vector<Dataset> datasets;
    for (const auto& [number, entry] : byNumber) {
        const QString title = decodeText(file.value(entry->first + "/title"));
        // Heights are what a probe is mostly for.
        datasets.push_back({title.isEmpty() ? Text::tr("channel %1", number) : title,
                            static_cast<double>(entry->second.value("data").size()) +
                                (entry->second.unit("si_unit_z") == "m" ? 1 : 0)});
    }
    const GwyObject& field =
        std::next(byNumber.begin(),
                  static_cast<std::ptrdiff_t>(pickDataset(datasets, options, progress)))
            ->second->second;
    ImageInfo info{.width = field.number<qint32>("xres"),
                   .height = field.number<qint32>("yres"),
                   .type = SampleType::Float64,
                   .valueUnit = field.unit("si_unit_z")};
    checkFileHolds(8.0 * info.width * info.height, field.value("data").size());
    Image image = allocateImage(info);
    const QString unit = field.unit("si_unit_xy");
    const PixelSize size{field.number<double>("xreal") / info.width,
                         field.number<double>("yreal") / info.height, 0, unit};
    if (const auto metric = pixelSizeInMetres(size.x, size.y); metric && !unit.isEmpty())
        image.pixelSize = unit == "m" ? metric : size;
    std::memcpy(image.bytes().data(), field.value("data").data(), image.bytes().size());
    return image;
}

Metadata describeGwyddion(const Input& /*input*/) {
    return {.others = {Text::tr("other channels, masks and settings")}};
}

} // namespace

extern const Format gwyddionFormat{PHASOR_LABEL("Gwyddion scan"),
                                   "gwy",
                                   0,
                                   bySignature<[](const Input& in) { return in.has("GWYP"); }>,
                                   readGwyddion,
                                   nullptr,
                                   "",
                                   0,
                                   describing<describeGwyddion>};

} // namespace phasor
