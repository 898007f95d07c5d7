#include "app/formats/images/picture_tags.h"

#include "app/formats/bytes.h"
#include "app/formats/images/tiff_directory.h"
#include "app/formats/qimage.h"

#include <QBuffer>
#include <QColorSpace>
#include <QImage>
#include <QRegularExpression>
#include <QtEndian>

#include <exiv2/exiv2.hpp>
#include <mutex>
#include <numeric>
#include <tiff.h>

namespace phasor {
namespace {

const Exiv2::byte* octetsOf(const QByteArray& bytes) {
    return reinterpret_cast<const Exiv2::byte*>(bytes.constData());
}

QByteArray bytesAt(const Exiv2::byte* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)};
}

/// Erases the tags whose keys match, or do not, and returns whether there were any.
template <class Tags>
bool eraseKeys(Tags& tags, const char* pattern, bool matching = true) {
    const QRegularExpression keys(pattern);
    const auto before = tags.count();
    for (auto tag = tags.begin(); tag != tags.end();)
        tag = QString::fromStdString(tag->key()).contains(keys) == matching ? tags.erase(tag)
                                                                            : std::next(tag);
    return tags.count() != before;
}

/// Returns whether the tag is there and had another value.
bool correctTag(Exiv2::XmpData& tags, const std::string& key, int number) {
    const std::string value = std::to_string(number);
    const auto tag =
        std::find_if(tags.begin(), tags.end(), [&](const auto& own) { return own.key() == key; });
    return tag != tags.end() && tag->toString() != value && tag->setValue(value) == 0;
}

// `edit` returns whether it changed anything. These return false for a block that is damaged.

bool editExif(QByteArray& block, const std::function<bool(Exiv2::ExifData&)>& edit,
              bool afresh = false) try {
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
    Exiv2::ExifData tags;
    const Exiv2::ByteOrder order =
        block.isEmpty() ? Exiv2::littleEndian
                        : Exiv2::ExifParser::decode(tags, octetsOf(block), block.size());
    if (!edit(tags))
        return true;
    block.detach(); // Small changes are made in place.
    Exiv2::Blob fresh;
    if (Exiv2::ExifParser::encode(fresh, afresh || block.isEmpty() ? nullptr : octetsOf(block),
                                  afresh ? 0 : block.size(), order, tags) == Exiv2::wmIntrusive)
        block = bytesAt(fresh.data(), fresh.size());
    return true;
} catch (const std::exception&) {
    return false;
}

bool editXmp(QByteArray& packet, const std::function<bool(Exiv2::XmpData&)>& edit) try {
    static std::mutex toolkit; // which is not safe on several threads
    const std::scoped_lock lock(toolkit);
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
    Exiv2::XmpData tags;
    std::string text = packet.toStdString();
    if (text.empty() || Exiv2::XmpParser::decode(tags, text) != 0 ||
        (edit(tags) && Exiv2::XmpParser::encode(text, tags) != 0))
        return text.empty();
    packet = QByteArray::fromStdString(text);
    return true;
} catch (const std::exception&) {
    return false;
}

/// The length of the JPEG that `bytes` start with; 0 if they hold none.
qsizetype jpegLength(QByteArrayView bytes) {
    for (qsizetype at = 2; at + 4 <= bytes.size() && bytes[at] == '\xff';
         at += 2 + loadAs<quint16>(bytes.data() + at + 2, std::endian::big))
        if (bytes[at + 1] == '\xda')
            return std::max<qsizetype>(bytes.indexOf("\xff\xd9", at), -2) + 2;
    return 0;
}

/// Puts a picture of the result in the place of the thumbnail, and of the previews in makers'
/// notes.
void replaceThumbnails(QByteArray& exif, const Image& image) {
    QImage small;
    for (qsizetype at = 0; (at = exif.indexOf("\xff\xd8\xff", at)) >= 0; at += 3) {
        const qsizetype room = jpegLength(QByteArrayView(exif).sliced(at));
        if (room == 0)
            continue;
        if (small.isNull())
            small = toQImage(image).scaled(160, 160, Qt::KeepAspectRatio, Qt::SmoothTransformation);
        small.setColorSpace({});
        QByteArray jpeg;
        for (int quality = 75; quality > 0 && (jpeg.isEmpty() || jpeg.size() > room);
             quality -= 10) {
            QBuffer buffer(&jpeg);
            jpeg.clear();
            small
                .scaledToWidth(std::max(1, small.width() * std::min(quality, 45) / 45),
                               Qt::SmoothTransformation)
                .save(&buffer, "JPEG", quality);
        }
        exif.replace(at, room, (jpeg.size() > room ? QByteArray() : jpeg).leftJustified(room, 0));
    }
}

/// Nothing moves, since makers' notes point into the block in ways of their own. Returns whether
/// the picture has been turned.
bool correctExif(QByteArray& exif, const Image& image, bool isCropped, bool isRecalibrated) {
    const QByteArray before = exif;
    const TiffTags file(viewOf(before));
    const auto put = [&](const TiffDirectory& tags, std::uint16_t tag, int value) {
        const TiffEntry& entry = entryIn(tags, tag);
        if (entry.type == TIFF_SHORT)
            storeAs<quint16>(value, exif.data() + entry.place, file.style.order);
        else if (entry.type == TIFF_LONG)
            storeAs<quint32>(value, exif.data() + entry.place, file.style.order);
    };
    const TiffDirectory first = file.first();
    const bool isTurned = numberIn(first, TIFFTAG_ORIENTATION) > 1;
    for (const std::uint64_t place :
         std::span(file.places).first(isTurned ? std::min<std::size_t>(file.places.size(), 2) : 0))
        put(file.at(place), TIFFTAG_ORIENTATION, 1);
    if (isRecalibrated)
        put(first, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
    if (isTurned || isCropped) {
        put(first, TIFFTAG_IMAGEWIDTH, image.width);
        put(first, TIFFTAG_IMAGELENGTH, image.height);
        for (const TiffDirectory& photo : entryIn(first, TIFFTAG_EXIFIFD).inner) {
            put(photo, EXIFTAG_PIXELXDIMENSION, image.width);
            put(photo, EXIFTAG_PIXELYDIMENSION, image.height);
        }
    }
    // A thumbnail of bare pixels is blanked.
    const TiffDirectory second = file.places.size() > 1 ? file.at(file.places[1]) : TiffDirectory();
    const std::vector<double> sizes = entryIn(second, TIFFTAG_STRIPBYTECOUNTS).numbers();
    if (const double start = numberIn(second, TIFFTAG_STRIPOFFSETS),
        end = std::accumulate(sizes.begin(), sizes.end(), start);
        start > 0 && end > start && end <= static_cast<double>(exif.size()))
        std::fill(exif.begin() + static_cast<qsizetype>(start),
                  exif.begin() + static_cast<qsizetype>(end), '\x80');
    replaceThumbnails(exif, image);
    return isTurned;
}

} // namespace

void correctTags(Metadata& metadata, const Image& image, bool isCropped, bool isRecalibrated) {
    const bool isTurned = correctExif(metadata.exif, image, isCropped, isRecalibrated);
    editXmp(metadata.xmp, [&](Exiv2::XmpData& tags) {
        // Thumbnails, and the lists of further pictures that follow a JPEG's own.
        bool changed = eraseKeys(
            tags, R"(^Xmp\.(xmp\.Thumbnails|(G?Container|hdrgm)\.|GCamera\.(Motion|Micro)))");
        changed |= correctTag(tags, "Xmp.tiff.Orientation", 1);
        changed |= isRecalibrated && eraseKeys(tags, R"(^Xmp\.tiff\.[XY]?Resolution)");
        if (!isTurned && !isCropped)
            return changed;
        for (const char* key : {"Xmp.tiff.ImageWidth", "Xmp.exif.PixelXDimension"})
            changed |= correctTag(tags, key, image.width);
        for (const char* key : {"Xmp.tiff.ImageLength", "Xmp.exif.PixelYDimension"})
            changed |= correctTag(tags, key, image.height);
        return eraseKeys(tags, R"(\.Subject(Area|Location)|^Xmp\.(mwg-rs|MP)\.)") || changed;
    });
}

void moveTextsToExif(Metadata& metadata) {
    static const QMap<QString, const char*> keys{{"Author", "Exif.Image.Artist"},
                                                 {"Artist", "Exif.Image.Artist"},
                                                 {"Copyright", "Exif.Image.Copyright"},
                                                 {"Title", "Exif.Image.DocumentName"},
                                                 {"Description", "Exif.Image.ImageDescription"},
                                                 {"Software", "Exif.Image.Software"},
                                                 {"Source", "Exif.Image.Model"},
                                                 {"Comment", "Exif.Photo.UserComment"}};
    editExif(metadata.exif, [&](Exiv2::ExifData& tags) {
        return std::erase_if(metadata.texts, [&](const auto& text) {
                   const char* key = keys.value(text.first);
                   if (key == nullptr || tags.findKey(Exiv2::ExifKey(key)) != tags.end())
                       return false;
                   const bool isAscii = text.second.toUtf8().size() == text.second.size();
                   tags[key] = (text.first != "Comment" ? ""
                                : isAscii               ? "charset=Ascii "
                                                        : "charset=Unicode ") +
                               text.second.toStdString();
                   return true;
               }) > 0;
    });
}

Metadata withoutPersonal(Metadata metadata) {
    const auto keepExif = [](Exiv2::ExifData& tags) {
        eraseKeys(
            tags,
            R"(^Exif\.(Iop\.|Image\.(Copyright|DocumentName|Make|Model|[XY]?Resolution|YCbCr|White|Primary)|Photo\.(?!0x|Maker|.*(Comment|Owner|Serial|Unique|Date|OffsetTime|SubSec|Related|Device))))",
            false);
        return true;
    };
    const auto keepXmp = [](Exiv2::XmpData& tags) {
        return eraseKeys(tags, R"(^Xmp\.(dc\.(rights|title)|xmpRights\.(Marked|UsageTerms)))",
                         false);
    };
    if (metadata.exif.isEmpty() || !editExif(metadata.exif, keepExif, true))
        metadata.exif.clear();
    if (!editXmp(metadata.xmp, keepXmp))
        metadata.xmp.clear();
    Exiv2::IptcData iptc;
    Exiv2::IptcParser::decode(iptc, octetsOf(metadata.iptc), metadata.iptc.size());
    eraseKeys(iptc, R"(\.(CharacterSet|RecordVersion|Copyright|ObjectName)$)", false);
    const Exiv2::DataBuf kept = Exiv2::IptcParser::encode(iptc);
    metadata.iptc = bytesAt(kept.pData_, kept.size_);
    for (SettingsRecord* texts : {&metadata.texts, &metadata.soundTags})
        std::erase_if(*texts, [](const auto& text) {
            return !text.first.toLower().contains(
                QRegularExpression("^(title|copyright|license|replaygain_.*|wave.*_mask)$"));
        });
    metadata.covers.clear();
    return metadata;
}

QByteArray iptcIn(const QByteArray& resources) {
    const Exiv2::byte* record = nullptr;
    std::uint32_t header = 0;
    std::uint32_t size = 0;
    if (Exiv2::Photoshop::locateIptcIrb(octetsOf(resources), resources.size(), &record, &header,
                                        &size) != 0)
        return {};
    return bytesAt(record + header, size);
}

QByteArray resourcesWith(const QByteArray& iptc) {
    QByteArray resources("8BIM\4\4\0\0\0\0\0\0", 12);
    qToBigEndian<quint32>(iptc.size(), resources.data() + 8);
    return resources + iptc + QByteArray(iptc.size() % 2, 0);
}

QByteArray withoutThumbnails(QByteArray resources) {
    const Exiv2::byte* record = nullptr;
    std::uint32_t header = 0;
    std::uint32_t size = 0;
    for (const std::uint16_t thumbnail : {0x409, 0x40c})
        if (Exiv2::Photoshop::locateIrb(octetsOf(resources), resources.size(), thumbnail, &record,
                                        &header, &size) == 0)
            resources.remove(record - octetsOf(resources), header + size + size % 2);
    return resources;
}

} // namespace phasor
