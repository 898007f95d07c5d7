#include "app/data/numbers.h"
#include "app/data/plane.h"
#include "app/data/units.h"
#include "app/formats/arrays/npy_file.h"
#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/pixels.h"
#include "app/formats/instruments/byte_reader.h"
#include "app/formats/text/encoding.h"

#include <QFloat16>

namespace phasor {
namespace {

/// The 256 words that start an MRC2014 or CCP4 file.
struct MrcHeader {
    enum Word {
        Sides = 0,
        Mode = 3,
        Starts = 4,
        Samples = 7,
        Cell = 10,
        Angles = 13,
        Axes = 16,
        Least = 19,
        Most,
        Mean,
        SpaceGroup,
        Extended,
        Version = 27,
        ImodStamp = 38,
        ImodFlags,
        Origin = 49,
        Deviation = 54,
        Labels
    };
    static constexpr std::size_t size = 1024;
    static constexpr double angstrom = 1e-10;

    explicit MrcHeader(std::string_view file) : bytes(ByteReader(file).take(size)) {
        // Old files have no machine stamp, but the mode and the axes are small numbers.
        if (get<quint32>(Mode) > 0xffff || get<quint32>(Axes) > 0xffff)
            order = std::endian::big;
    }

    template <class T = qint32>
    T get(int word) const {
        return loadAs<T>(&bytes[std::size_t{4} * word], order);
    }
    template <class T>
    void set(int word, T value) {
        storeAs(value, &bytes[std::size_t{4} * word], order);
    }

    /// Which of x, y and z the columns, the rows or the sections run along.
    int axisOf(int index) const {
        return get(Axes + index) >= 1 && get(Axes + index) <= 3 ? get(Axes + index) - 1 : index;
    }
    /// In metres; 0 where it is not given.
    double stepAlong(int index) const {
        return get(Samples + axisOf(index)) > 0 ? toDigits(get<float>(Cell + axisOf(index)), 7) *
                                                      angstrom / get(Samples + axisOf(index))
                                                : 0;
    }
    std::size_t dataStart() const { return size + std::max(get(Extended), 0); }

    QString descriptor() const {
        constexpr qint32 imod = 1146047817; // whose bytes have no sign unless a flag says so
        static const QMap<int, QString> descriptors{{0, "i1"}, {1, "i2"},  {2, "f4"}, {4, "c8"},
                                                    {6, "u2"}, {12, "f2"}, {16, "u1"}};
        if (!descriptors.contains(get(Mode)))
            throw Error("its samples are in mode %1, which Phasor does not read; convert it to "
                        "mode 2, as with IMOD's newstack",
                        get(Mode));
        return (order == std::endian::big ? '>' : '<') +
               (get(Mode) == 0 && get(ImodStamp) == imod && (get(ImodFlags) & 1) == 0
                    ? "u1"
                    : descriptors[get(Mode)]);
    }

    std::string bytes;
    std::endian order = std::endian::little;
};

Image readMrc(const Input& input, Progress& progress) {
    const MrcHeader header(input.bytes());
    checkFileHolds(static_cast<double>(header.dataStart()), input.bytes().size());
    const std::string_view samples = input.bytes().substr(header.dataStart());
    const Input numbers(QByteArray::fromRawData(samples.data(), std::ssize(samples)));
    const auto side = [&](int index) {
        return static_cast<std::size_t>(std::max(header.get(index), 0));
    };
    const NpyFile array(numbers, header.descriptor(),
                        {side(2), side(1), side(0), header.get(MrcHeader::Mode) == 16 ? 3U : 1U},
                        false);
    Image image = std::get<Image>(dataFromArray(array, {}, {.kind = Kind::Image}, progress));
    const int depth = header.get(MrcHeader::Samples + 2);
    const bool isStack =
        header.get(MrcHeader::SpaceGroup) == 0 && (depth <= 1 || input.extension() == "mrcs");
    // Programs that know no size write one ångström.
    if (header.get(MrcHeader::SpaceGroup) != 0 || header.stepAlong(0) != MrcHeader::angstrom)
        image.pixelSize = pixelSizeInMetres(header.stepAlong(0), header.stepAlong(1),
                                            isStack || image.pages == 1 ? 0 : header.stepAlong(2));
    if (isStack && image.pages > 1)
        image.axes = {{'S', image.pages}};
    else if (header.get(MrcHeader::SpaceGroup) > 400 && depth > 0 && image.pages > depth &&
             image.pages % depth == 0)
        image.axes = {{'S', image.pages / depth}, {'Z', depth}};
    return image;
}

MrcHeader newHeader(const Image& image) {
    MrcHeader header(std::string(MrcHeader::size, 0));
    const bool isVolume =
        image.pages > 1 &&
        (image.axes.empty() || (image.axes.size() == 1 && image.axes[0].name == 'Z'));
    const std::array sides{image.width, image.height, isVolume ? image.pages : 1};
    for (int i = 0; i < 3; ++i) {
        header.set(MrcHeader::Samples + i, sides[i]);
        header.set(MrcHeader::Angles + i, 90.0F);
        header.set(MrcHeader::Axes + i, i + 1);
    }
    header.set(MrcHeader::SpaceGroup, isVolume ? 1 : 0);
    header.set(MrcHeader::Version, 20141);
    header.bytes.replace(208, 6, "MAP DD");
    return header;
}

void setScale(MrcHeader& header, const PixelSize& size, Progress& progress) {
    const double unit = sizeIn("m", size.unit) / MrcHeader::angstrom;
    if (unit == 0)
        progress.warn("MRC holds only a pixel size that is a length; TIFF and FITS hold this one");
    const std::array steps{size.x, size.y, size.z > 0 ? size.z : size.x};
    for (int i = 0; i < 3; ++i)
        header.set(MrcHeader::Cell + header.axisOf(i),
                   static_cast<float>(steps[i] * unit *
                                      header.get(MrcHeader::Samples + header.axisOf(i))));
}

/// The cell stays, and the part that is kept starts further in; where the cell was just the
/// picture, it shrinks with it.
void crop(MrcHeader& header, const Image& image, QPoint corner) {
    const bool hasOrigin = header.get<float>(MrcHeader::Origin) != 0 ||
                           header.get<float>(MrcHeader::Origin + 1) != 0 ||
                           header.get<float>(MrcHeader::Origin + 2) != 0;
    for (const auto& [index, side, shift] :
         {std::tuple(0, image.width, corner.x()), std::tuple(1, image.height, corner.y())}) {
        const int axis = header.axisOf(index);
        const double step = header.stepAlong(index) / MrcHeader::angstrom;
        if (hasOrigin && shift != 0)
            header.set(
                MrcHeader::Origin + axis,
                static_cast<float>(header.get<float>(MrcHeader::Origin + axis) + shift * step));
        else
            header.set(MrcHeader::Starts + index,
                       header.get<quint32>(MrcHeader::Starts + index) + shift);
        if (side != header.get(index) &&
            header.get(MrcHeader::Samples + axis) == header.get(index) &&
            header.get(MrcHeader::SpaceGroup) <= 1) {
            header.set(MrcHeader::Samples + axis, side);
            header.set(MrcHeader::Cell + axis, static_cast<float>(step * side));
        }
    }
}

template <class T>
void setStatistics(MrcHeader& header, const Image& image) {
    const auto values =
        arrayOf(std::span(image.samples<T>().data(), image.bytes().size() / sizeof(T)))
            .template cast<double>();
    const double mean = values.mean();
    for (const auto& [word, value] :
         {std::pair(MrcHeader::Least, values.minCoeff()),
          std::pair(MrcHeader::Most, values.maxCoeff()), std::pair(MrcHeader::Mean, mean),
          std::pair(MrcHeader::Deviation, std::sqrt((values - mean).square().mean()))})
        header.set(word, static_cast<float>(value));
}

void writeMrc(const Image& given, const Output& output, Progress& progress) {
    MrcHeader header =
        output.original != nullptr ? MrcHeader(output.original->bytes()) : newHeader(given);
    const bool keepsMode = output.original != nullptr &&
                           given.type == output.before<Image>().type &&
                           given.channels == output.before<Image>().channels;
    if (given.channels > 1 && !keepsMode)
        throw Error("%1: MRC holds one grey channel; choose one with --channel, or write TIFF",
                    output.path);
    static const QMap<SampleType, int> modes{
        {SampleType::Int8, 0}, {SampleType::Int16, 1}, {SampleType::UInt16, 6}};
    const Image image =
        keepsMode || modes.contains(given.type)
            ? given
            : given.as(given.type == SampleType::UInt8 ? SampleType::UInt16 : SampleType::Float32);
    if (outgrowsFloats(given.type))
        progress.warn("MRC holds no more than float32, so the values were rounded to that");
    if (!keepsMode)
        header.set(MrcHeader::Mode, modes.value(image.type, 2));
    if (output.original != nullptr)
        crop(header, image, output.kept.corner);
    if (image.pixelSize && (output.original == nullptr || output.isRecalibrated()))
        setScale(header, *image.pixelSize, progress);
    if (output.options.stripsPersonal) {
        header.set(MrcHeader::Extended, 0);
        std::fill(header.bytes.begin() + std::ptrdiff_t{4} * MrcHeader::Labels, header.bytes.end(),
                  0);
    }
    for (const auto& [word, side] :
         {std::pair(0, image.width), std::pair(1, image.height), std::pair(2, image.pages)})
        header.set(word, side);
    AtomicFile file(output.path);
    withSampleType(image.type, [&]<class T>(T) {
        setStatistics<T>(header, image);
        file.write(header.bytes);
        if (output.original != nullptr)
            file.write(output.original->bytes().substr(MrcHeader::size,
                                                       header.dataStart() - MrcHeader::size));
        const bool halves = header.get(MrcHeader::Mode) == 12;
        const std::size_t width = halves ? 2 : sizeof(T);
        std::string row(width * image.width * image.channels, 0);
        for (int y = 0; y < image.height * image.pages; ++y) {
            progress.report(1.0 * y / image.height / image.pages);
            const T* in = reinterpret_cast<const T*>(rowOf(image, y));
            for (std::size_t at = 0; at < row.size(); at += width, ++in)
                halves ? storeAs(qfloat16(static_cast<float>(*in)), &row[at], header.order)
                       : storeAs(*in, &row[at], header.order);
            file.write(row);
        }
    });
    file.commit();
}

Metadata describeMrc(const Input& input) {
    const MrcHeader header(input.bytes());
    Metadata metadata{.others = {Text::tr("origin and labels")},
                      .storage = Text::tr("MRC of mode %1", header.get(MrcHeader::Mode))};
    if (header.get(MrcHeader::Extended) > 0)
        metadata.others << Text::tr("extended header");
    return metadata;
}

Claim claimMrc(const Input& input, const ReadOptions& /*options*/) {
    // The mode is a small number, which no text has.
    if (!input.has("\0\0", 12) && !input.has("\0\0", 14))
        return Claim::None;
    return input.has("MAP", 208) ? Claim::Signature
           : QStringList{"mrc", "mrcs", "map", "ccp4", "st", "ali"}.contains(input.extension())
               ? Claim::Likely
               : Claim::None;
}

} // namespace

extern const Format mrcFormat{PHASOR_LABEL("MRC image or map"),
                              "mrc mrcs map",
                              ForImages,
                              claimMrc,
                              reading<readMrc>,
                              writing<Image, writeMrc>,
                              "ccp4 st ali",
                              ChoosesDepth | HoldsFloats,
                              describing<describeMrc>};

} // namespace phasor
