#include "app/formats/images/tiff_metadata.h"

#include "app/formats/images/calibration.h"
#include "app/formats/images/jpeg.h"
#include "app/formats/images/picture_tags.h"
#include "app/formats/images/stack_description.h"
#include "app/formats/images/tiff.h"
#include "app/formats/images/tiff_encoder.h"

#include <QRegularExpression>

#include <tiff.h>

namespace phasor {
namespace {

constexpr std::uint16_t pixelScaleTag = 33550;

/// Whether the tag is also at home in an EXIF block.
bool isExifTag(std::uint16_t tag) {
    static constexpr std::uint16_t tags[] = {TIFFTAG_DOCUMENTNAME, TIFFTAG_IMAGEDESCRIPTION,
                                             TIFFTAG_MAKE,         TIFFTAG_MODEL,
                                             TIFFTAG_SOFTWARE,     TIFFTAG_DATETIME,
                                             TIFFTAG_ARTIST,       TIFFTAG_HOSTCOMPUTER,
                                             TIFFTAG_WHITEPOINT,   TIFFTAG_PRIMARYCHROMATICITIES,
                                             TIFFTAG_COPYRIGHT,    TIFFTAG_EXIFIFD,
                                             TIFFTAG_GPSIFD};
    const bool isOfWindows = tag == 18246 || tag == 18249 || (tag >= 40091 && tag <= 40095);
    return isOfWindows || std::ranges::count(tags, tag) > 0;
}

/// For a tag that no other format has a place for; otherwise empty.
QString nameOfOwnTag(std::uint16_t tag) {
    if (tag == pixelScaleTag || tag == TIFFTAG_MODELTIEPOINTTAG ||
        tag == TIFFTAG_MODELTRANSFORMATIONTAG || (tag >= 34735 && tag <= 34737))
        return Text::tr("georeference");
    if (tag == 50838 || tag == 50839)
        return Text::tr("ImageJ labels and overlays");
    if (tag < 32768 || isExifTag(tag) || tag == TIFFTAG_RICHTIFFIPTC || tag == TIFFTAG_ICCPROFILE ||
        tag == TIFFTAG_GDAL_NODATA)
        return {};
    return tag == TIFFTAG_PHOTOSHOP ? Text::tr("Photoshop resources")
                                    : Text::tr("TIFF tag %1", tag);
}

void moveGeoreference(TiffDirectory& tags, QPoint corner) {
    const auto edit = [&](std::uint16_t tag, std::size_t least, const auto& change) {
        if (std::vector<double> numbers = entryIn(tags, tag).numbers(); numbers.size() >= least) {
            change(numbers);
            tags[tag] = TiffEntry::of(TIFF_DOUBLE, numbers);
        }
    };
    // A tie point is a column, a row and a height, and then where on the map those are.
    const std::vector<double> scale = entryIn(tags, pixelScaleTag).numbers();
    edit(TIFFTAG_MODELTIEPOINTTAG, 6, [&](std::vector<double>& ties) {
        for (std::size_t i = 0; i + 6 <= ties.size(); i += 6)
            if (ties.size() == 6 && scale.size() >= 2) {
                ties[3] += corner.x() * scale[0];
                ties[4] -= corner.y() * scale[1];
            } else {
                ties[i] -= corner.x();
                ties[i + 1] -= corner.y();
            }
    });
    edit(TIFFTAG_MODELTRANSFORMATIONTAG, 16, [&](std::vector<double>& matrix) {
        for (const int row : {0, 4, 8})
            matrix[row + 3] += matrix[row] * corner.x() + matrix[row + 1] * corner.y();
    });
    edit(TIFFTAG_RPCCOEFFICIENT, 4, [&](std::vector<double>& camera) {
        camera[2] -= corner.y();
        camera[3] -= corner.x();
    });
}

/// Takes out what holds, or points to, other copies of the picture.
void dropCopies(TiffDirectory& tags, Progress& progress) {
    const auto drop = [&](std::initializer_list<std::uint16_t> numbers, const QString& name) {
        for (const std::uint16_t tag : numbers)
            if (tags.erase(tag) > 0)
                warnOfLost({name}, progress);
    };
    drop({TIFFTAG_SUBIFD}, Text::tr("reduced copies of the picture"));
    drop({TIFFTAG_IMAGESOURCEDATA}, Text::tr("Photoshop layers, which hold the picture as it was"));
    drop({33628, 33629, 33630, 33631, 34412},
         Text::tr("MetaMorph or LSM block, which cannot be moved"));
    if (tags.contains(TIFFTAG_PHOTOSHOP))
        tags[TIFFTAG_PHOTOSHOP].values = withoutThumbnails(tags[TIFFTAG_PHOTOSHOP].values);
}

} // namespace

Metadata describeTiff(const Input& input) {
    static const QMap<int, QString> packings{{COMPRESSION_LZW, "LZW"},
                                             {COMPRESSION_ADOBE_DEFLATE, "Deflate"},
                                             {COMPRESSION_DEFLATE, "Deflate"},
                                             {COMPRESSION_JPEG, "JPEG"},
                                             {COMPRESSION_PACKBITS, "PackBits"},
                                             {COMPRESSION_ZSTD, "Zstandard"},
                                             {COMPRESSION_NONE, Text::tr("not compressed")}};
    const TiffTags file(input.bytes());
    TiffDirectory tags = file.first();
    Metadata metadata{.xmp = entryIn(tags, TIFFTAG_XMLPACKET).values,
                      .iptc = iptcIn(entryIn(tags, TIFFTAG_PHOTOSHOP).values)};
    // IPTC is a run of bytes, whatever type its tag claims.
    if (const TiffEntry& iptc = entryIn(tags, TIFFTAG_RICHTIFFIPTC); !iptc.values.isEmpty())
        metadata.iptc =
            QByteArrayView(input.bytes().substr(iptc.place, iptc.values.size())).toByteArray();
    const auto compression =
        static_cast<int>(numberIn(tags, TIFFTAG_COMPRESSION, COMPRESSION_NONE));
    metadata.storage = Text::tr("%1-bit TIFF, %2", numberIn(tags, TIFFTAG_BITSPERSAMPLE, 1),
                                packings.value(compression, Text::tr("compressed")));
    if (compression == COMPRESSION_JPEG && tags.contains(TIFFTAG_JPEGTABLES))
        metadata.quality = JpegDecoder(viewOf(tags[TIFFTAG_JPEGTABLES].values)).quality();
    for (const auto& [tag, entry] : tags)
        if (const QString name = nameOfOwnTag(tag);
            !name.isEmpty() && !metadata.others.contains(name))
            metadata.others << name;
    if (const QByteArray text = entryIn(tags, TIFFTAG_IMAGEDESCRIPTION).text();
        describesStack(text)) {
        tags.erase(TIFFTAG_IMAGEDESCRIPTION);
        if (text.startsWith('<') || text.contains("\ncf="))
            metadata.others << (text.startsWith('<') ? Text::tr("OME description")
                                                     : Text::tr("calibration of values"));
    }
    // The name of the program that wrote it is not worth a block, or a warning, of its own.
    std::erase_if(tags, [](const auto& entry) { return !isExifTag(entry.first); });
    if (tags.size() > tags.count(TIFFTAG_SOFTWARE)) {
        const TiffStyle style{file.style.order};
        const QByteArray start = startOfFile(style, tags);
        metadata.exif = style.header(start.size()) + start.mid(style.header(0).size()) +
                        style.encode(tags, start.size(), true);
    }
    return metadata;
}

TiffDirectory correctedTiffTags(TiffDirectory tags, const Image& result, const Output& output,
                                Progress& progress) {
    const auto& before = output.before<Image>();
    const double orientation = numberIn(tags, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    if (orientation != ORIENTATION_TOPLEFT)
        tags[TIFFTAG_ORIENTATION] = TiffEntry::of(TIFF_SHORT, {ORIENTATION_TOPLEFT});
    if (orientation >= ORIENTATION_LEFTTOP && tags.contains(TIFFTAG_XRESOLUTION) &&
        tags.contains(TIFFTAG_YRESOLUTION))
        std::swap(tags[TIFFTAG_XRESOLUTION], tags[TIFFTAG_YRESOLUTION]);
    if (tags.contains(TIFFTAG_EXIFIFD) &&
        (orientation != ORIENTATION_TOPLEFT || result.rectangle() != before.rectangle()))
        for (auto& [tag, entry] : tags[TIFFTAG_EXIFIFD].inner.front())
            if (tag == EXIFTAG_PIXELXDIMENSION || tag == EXIFTAG_PIXELYDIMENSION)
                entry = TiffEntry::of(
                    TIFF_LONG,
                    {1.0 * (tag == EXIFTAG_PIXELXDIMENSION ? result.width : result.height)});
    if (!output.kept.corner.isNull())
        moveGeoreference(tags, output.kept.corner);
    dropCopies(tags, progress);
    // The extremes of the samples.
    tags.erase(TIFFTAG_SMINSAMPLEVALUE);
    tags.erase(TIFFTAG_SMAXSAMPLEVALUE);
    static const QRegularExpression statistics(R"( *<Item name="STATISTICS_[^<]*</Item>\n?)");
    if (const QString items = entryIn(tags, TIFFTAG_GDAL_METADATA).text();
        items.contains(statistics))
        tags[TIFFTAG_GDAL_METADATA] = TiffEntry::ofText(QString(items).remove(statistics).toUtf8());
    static const QRegularExpression scaling(
        R"re( *<Item [^>]*role="(scale|offset)"[^<]*</Item>\n?)re");
    if (const QString items = entryIn(tags, TIFFTAG_GDAL_METADATA).text();
        result.type != before.type && !isFloating(result.type) && items.contains(scaling)) {
        tags[TIFFTAG_GDAL_METADATA] = TiffEntry::ofText(QString(items).remove(scaling).toUtf8());
        warnOfLost({Text::tr("calibration of values, which have changed their scale")}, progress);
    }
    if (result.type != before.type)
        for (const std::uint16_t tag : {TIFFTAG_MINSAMPLEVALUE, TIFFTAG_MAXSAMPLEVALUE,
                                        TIFFTAG_TRANSFERFUNCTION, TIFFTAG_GDAL_NODATA})
            tags.erase(tag);
    return tags;
}

TiffDirectory tiffTagsFor(const Metadata& metadata) {
    TiffDirectory tags = TiffTags(viewOf(metadata.exif)).first();
    std::erase_if(tags, [](const auto& entry) {
        return !isExifTag(entry.first) && entry.first != TIFFTAG_XRESOLUTION &&
               entry.first != TIFFTAG_YRESOLUTION && entry.first != TIFFTAG_RESOLUTIONUNIT;
    });
    if (!metadata.xmp.isEmpty())
        tags[TIFFTAG_XMLPACKET] = {TIFF_BYTE, metadata.xmp};
    if (!metadata.iptc.isEmpty())
        tags[TIFFTAG_RICHTIFFIPTC] = {TIFF_UNDEFINED, metadata.iptc};
    return tags;
}

void setResolution(TiffDirectory& tags, const PixelSize& size, bool isDescribed) {
    const auto metric = isDescribed || size.unit == "inch" ? std::nullopt : dotsPerMetre(size);
    tags[TIFFTAG_XRESOLUTION] = TiffEntry::ofFraction(metric ? (*metric)[0] / 100 : 1 / size.x);
    tags[TIFFTAG_YRESOLUTION] = TiffEntry::ofFraction(metric ? (*metric)[1] / 100 : 1 / size.y);
    tags[TIFFTAG_RESOLUTIONUNIT] =
        TiffEntry::of(TIFF_SHORT, {1.0 * (metric                ? RESUNIT_CENTIMETER
                                          : size.unit == "inch" ? RESUNIT_INCH
                                                                : RESUNIT_NONE)});
}

} // namespace phasor
