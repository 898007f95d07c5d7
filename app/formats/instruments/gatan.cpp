#include "app/data/numbers.h"
#include "app/data/units.h"
#include "app/formats/arrays/npy_file.h"
#include "app/formats/datasets.h"
#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/pixels.h"
#include "app/formats/instruments/byte_reader.h"
#include "app/formats/text/encoding.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <map>

namespace phasor {
namespace {

/// The tags of a DigitalMicrograph file that describe its images, by paths such as
/// "ImageList.1.ImageData.DataType". A tag without a name has its number.
class GatanTags {
public:
    GatanTags(std::string_view bytes, const Progress& progress)
        : m_in(bytes, std::endian::big), m_progress(progress), m_isWide(m_in.next<quint32>() == 4) {
        length();
        isLittleEndian = m_in.next<quint32>() == 1;
        readGroup({}, 0);
    }

    bool has(const QString& path) const { return m_tags.contains(path); }
    std::string_view bytes(const QString& path) const {
        return has(path) ? m_tags.at(path).bytes : std::string_view();
    }
    QString text(const QString& path) const {
        return QStringDecoder(isLittleEndian ? QStringDecoder::Utf16LE : QStringDecoder::Utf16BE)(
            QByteArrayView(bytes(path)));
    }

    double number(const QString& path, double fallback = 0) const {
        ByteReader in(bytes(path), isLittleEndian ? std::endian::little : std::endian::big);
        const std::uint64_t type = has(path) ? m_tags.at(path).type : 0;
        const double value = type == 6                  ? in.next<float>()
                             : type == 7                ? in.next<double>()
                             : type == 3 || type == 5   ? in.next<quint32>()
                             : type == 11 || type == 12 ? static_cast<double>(in.next<quint64>())
                                                        : fallback;
        return !std::isfinite(value) ? fallback : type == 6 ? toDigits(value, 7) : value;
    }

    bool isLittleEndian = true;

private:
    struct Tag {
        std::uint64_t type;
        std::string_view bytes;
    };

    std::uint64_t length() { return m_isWide ? m_in.next<quint64>() : m_in.next<quint32>(); }

    static std::uint64_t sizeOf(std::uint64_t type) {
        constexpr std::uint64_t sizes[] = {0, 0, 2, 4, 2, 4, 4, 8, 1, 1, 1, 8, 8};
        if (type < 2 || type >= std::size(sizes))
            throw damagedFile("DigitalMicrograph", Text::tr("a tag has the unknown type %1", type));
        return sizes[type];
    }

    Tag readValue() {
        constexpr std::uint64_t structure = 15;
        constexpr std::uint64_t string = 18;
        constexpr std::uint64_t array = 20;
        m_in.take(4);
        std::vector<std::uint64_t> info;
        for (std::uint64_t left = length(); left > 0; --left)
            info.push_back(length());
        const std::size_t used = info.size();
        info.resize(std::max<std::size_t>(used, 3));
        if (info[0] == string)
            return {string, m_in.take(info[1], 2)};
        // An array gives its elements' type, and last their number. A structure gives a name's
        // length and a type for itself and for each field.
        const std::size_t first = info[0] == array ? 1 : 0;
        std::uint64_t size = info[first] == structure ? 0 : sizeOf(info[first]);
        for (std::size_t field = first + 4; info[first] == structure && field + first < used;
             field += 2)
            size += sizeOf(info[field]);
        return {info[0], m_in.take(first == 1 ? info.back() : 1, size)};
    }

    void readGroup(const QString& path, int depth) {
        checkNesting(depth);
        m_progress.checkCancelled();
        m_in.take(2);
        for (std::uint64_t count = length(), index = 0; index < count; ++index) {
            const bool isGroup = m_in.next<char>() == 20;
            const QString name = decodeText(m_in.take(m_in.next<quint16>()).substr(0, 64));
            const QString own = path.left(200) + (name.isEmpty() ? QString::number(index) : name);
            m_in.take(m_isWide ? 8 : 0);
            if (isGroup)
                readGroup(own + '.', depth + 1);
            else if (const Tag tag = readValue(); !own.contains("ImageTags"))
                m_tags[own] = tag;
        }
    }

    ByteReader m_in;
    const Progress& m_progress;
    bool m_isWide;
    std::map<QString, Tag> m_tags;
};

struct GatanAxis {
    std::size_t size;
    double step;
    double start;
    QString unit;
};

/// The fastest first.
std::vector<GatanAxis> axesOf(const GatanTags& tags, const QString& data) {
    std::vector<GatanAxis> axes;
    for (int i = 0; i < 8 && tags.has(data + "Dimensions." + QString::number(i)); ++i) {
        const QString scale = data + QString("Calibrations.Dimension.%1.").arg(i);
        const double step = tags.number(scale + "Scale", 1);
        QString unit = step > 0 ? tags.text(scale + "Units").trimmed() : QString();
        unit.replace(QRegularExpression("^(1/)?A$"), "\\1Å"); // No axis is in amperes.

        axes.push_back({static_cast<std::size_t>(std::clamp(
                            tags.number(data + "Dimensions." + QString::number(i)), 0.0, 1e12)),
                        step, -tags.number(scale + "Origin") * step,
                        knownUnit(unit) ? unitSymbol(unit) : unit});
    }
    if (axes.empty())
        throw damagedFile("DigitalMicrograph", Text::tr("its image has no size"));
    return axes;
}

void calibrate(Image& image, const std::vector<GatanAxis>& axes) {
    const auto inFirstUnit = [&](std::size_t i) {
        return i >= axes.size()               ? 0
               : axes[i].unit == axes[0].unit ? axes[i].step
               : sizeIn("m", axes[0].unit) > 0
                   ? axes[i].step * sizeIn("m", axes[i].unit) / sizeIn("m", axes[0].unit)
                   : 0;
    };
    if (!axes[0].unit.isEmpty() && inFirstUnit(1) > 0)
        image.pixelSize = {axes[0].step, inFirstUnit(1), inFirstUnit(2), axes[0].unit};
    // Pages lie along energy in a spectrum image, and along the scan in a set of diffraction
    // patterns.
    for (std::size_t i = axes.size(); i-- > 2;) {
        const QString& unit = axes[i].unit;
        const char name = i > 2                                     ? 'S'
                          : sizeIn("s", unit) > 0                   ? 'T'
                          : unit.isEmpty() || sizeIn("m", unit) > 0 ? 'Z'
                                                                    : 'C';
        if (name == 'S' && !image.axes.empty())
            image.axes.back().size *= static_cast<int>(axes[i].size);
        else if (axes[i].size > 1)
            image.axes.push_back(
                {name, static_cast<int>(axes[i].size), unit.isEmpty() ? 0 : axes[i].step, unit});
    }
}

Data readGatan(const Input& input, const ReadOptions& options, Progress& progress) {
    static const QMap<int, QString> descriptors{{1, "i2"},  {2, "f4"},  {3, "c8"},   {6, "u1"},
                                                {7, "i4"},  {8, "u1"},  {9, "i1"},   {10, "u2"},
                                                {11, "u4"}, {12, "f8"}, {13, "c16"}, {14, "u1"},
                                                {23, "u1"}, {39, "i8"}, {40, "u8"}};
    const GatanTags tags(input.bytes(), progress);
    std::vector<Dataset> datasets;
    QStringList paths;
    for (int i = 0; tags.has(QString("ImageList.%1.ImageData.Data").arg(i)); ++i) {
        const QString path = QString("ImageList.%1.").arg(i);
        if (i == tags.number("Thumbnails.0.ImageIndex", -1))
            continue;
        paths << path + "ImageData.";
        datasets.push_back({tags.text(path + "Name").isEmpty() ? Text::tr("image %1", i)
                                                               : tags.text(path + "Name"),
                            static_cast<double>(tags.bytes(paths.last() + "Data").size())});
    }
    const QString data = paths[static_cast<qsizetype>(pickDataset(datasets, options, progress))];
    const auto type = static_cast<int>(std::clamp(tags.number(data + "DataType"), 0.0, 99.0));
    if (!descriptors.contains(type))
        throw Error("its samples are of a packed type (%1); save them as real or complex numbers",
                    type);
    const std::vector<GatanAxis> axes = axesOf(tags, data);
    const bool isColour = type == 8 || type == 23;
    std::vector<std::size_t> shape{isColour ? 4U : 1U};
    for (const GatanAxis& axis : axes)
        shape.insert(shape.begin(), axis.size);
    if (isColour && axes.size() == 1)
        shape.insert(shape.begin(), {1, 1}); // One row of one page.
    const std::string_view bytes = tags.bytes(data + "Data");
    const Input numbers(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    const NpyFile array(numbers, (tags.isLittleEndian ? '<' : '>') + descriptors[type], shape,
                        false);
    const bool isSpectrum =
        !isColour && array.numberCount() <= axes[0].size * (array.isComplex() ? 2 : 1);
    Data read = dataFromArray(array, {progress.dataset},
                              {.kind = isSpectrum ? Kind::Signal : Kind::Image}, progress);
    const QString brightness = data + "Calibrations.Brightness.";
    const QString unit =
        tags.number(brightness + "Scale", 1) == 1 && tags.number(brightness + "Origin") == 0
            ? tags.text(brightness + "Units")
            : QString();
    if (auto* signal = std::get_if<Signal>(&read)) {
        signal->channels[0].unit = unit;
        if (!axes[0].unit.isEmpty())
            std::tie(signal->rate, signal->axisUnit, signal->start) =
                std::tuple(1 / axes[0].step, axes[0].unit, axes[0].start);
        return read;
    }
    Image image = isColour ? withChannels(std::get<Image>(read), {2, 1, 0}) : std::get<Image>(read);
    image.valueUnit = unit;
    calibrate(image, axes);
    return image;
}

Metadata describeGatan(const Input& /*input*/) {
    return {.others = {Text::tr("microscope's settings and annotations")}};
}

/// The version, the length, and a byte order that is 0 or 1.
bool isGatan(const Input& in) {
    return (in.has("\0\0\0\3") && (in.has("\0\0\0\1", 8) || in.extension() == "dm3")) ||
           (in.has("\0\0\0\4") && (in.has("\0\0\0\1", 12) || in.extension() == "dm4"));
}

} // namespace

extern const Format gatanFormat{PHASOR_LABEL("Gatan DigitalMicrograph"),
                                "dm3 dm4",
                                0,
                                bySignature<isGatan>,
                                readGatan,
                                nullptr,
                                "",
                                0,
                                describing<describeGatan>};

} // namespace phasor
