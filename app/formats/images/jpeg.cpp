#include "app/formats/images/jpeg.h"

#include "app/data/limits.h"
#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/picture_tags.h"
#include "app/formats/images/pixels.h"
#include "app/formats/text/encoding.h"

#include <QRegularExpression>
#include <QScopeGuard>

#include <numeric>

namespace phasor {
namespace {

/// libjpeg only warns of missing or broken pixel data, and paints the rest grey.
void onJpegMessage(j_common_ptr codec, int level) {
    const int code = codec->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER))
        throw damagedFile("JPEG", jpegMessage(codec));
    if (level < 0 && (code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        static_cast<JpegDecoder*>(codec->client_data)->damage = jpegMessage(codec);
}

std::optional<PixelSize> jpegPixelSize(const jpeg_decompress_struct& codec, const Exif& exif) {
    for (const auto* marker = codec.marker_list; marker != nullptr; marker = marker->next)
        if (auto noted = pixelSizeFromNote(contentOf(*marker)))
            return noted;
    if (exif.fromCamera)
        return std::nullopt;
    if (codec.density_unit == 1)
        return pixelSizeFromDpi(codec.X_density, codec.Y_density);
    if (codec.density_unit == 2)
        return pixelSizeFromDotsPerMetre(100.0 * codec.X_density, 100.0 * codec.Y_density);
    return exif.pixelSize;
}

QByteArray jpegProfile(jpeg_decompress_struct& codec) {
    JOCTET* data = nullptr;
    unsigned size = 0;
    jpeg_read_icc_profile(&codec, &data, &size);
    QByteArray profile(reinterpret_cast<const char*>(data), size);
    std::free(data);
    return profile;
}

Image readJpeg(const Input& input, Progress& progress) {
    JpegDecoder decoder(input.bytes());
    jpeg_decompress_struct& codec = decoder.codec;
    if (codec.out_color_space == JCS_UNKNOWN)
        throw damagedFile("JPEG", Text::tr("its colour space is unknown"));
    const Exif exif = parseExif(viewOf(decoder.block(exifMarker, exifStart)));
    const ImageInfo info{.width = static_cast<int>(codec.image_width),
                         .height = static_cast<int>(codec.image_height),
                         .channels = codec.num_components,
                         .pixelSize = jpegPixelSize(codec, exif),
                         .iccProfile = jpegProfile(codec)};
    const auto pixels = static_cast<double>(info.pixelsPerPage());
    checkPixelCount(pixels);
    if (codec.arith_code == FALSE) // Huffman coding takes at least a bit for each 8 x 8 block.
        checkFileHolds(pixels / 64 / 8, input.bytes().size());

    Image image = allocateImage(info);
    jpeg_start_decompress(&codec);
    for (int y = 0; y < image.height; ++y) {
        if (y % 64 == 0)
            progress.report(static_cast<double>(y) / image.height);
        JSAMPROW row = rowOf(image, y);
        jpeg_read_scanlines(&codec, &row, 1);
    }
    if (!decoder.damage.isEmpty())
        progress.warn("part of the picture is damaged (%1)", decoder.damage);
    image = upright(image, exif.orientation);
    if (codec.out_color_space != JCS_CMYK)
        return image;
    if (codec.saw_Adobe_marker != FALSE) // Adobe stores 255 for no ink.
        for (std::byte& sample : image.bytes())
            sample = ~sample;
    return showing({image, true});
}

Metadata describeJpeg(const Input& input) {
    const JpegDecoder decoder(input.bytes());
    const QByteArray resources = decoder.block(photoshopMarker, photoshopStart);
    Metadata metadata{decoder.block(exifMarker, exifStart), decoder.block(exifMarker, xmpStart),
                      iptcIn(resources)};
    metadata.quality = decoder.quality();
    metadata.storage = Text::tr("JPEG of quality %1", metadata.quality);
    static const QRegularExpression known(
        "^(JFIF|JFXX|Exif|ICC_PROFILE|Adobe|Photoshop|http://ns.adobe.com/xap)");
    for (const auto* marker = decoder.codec.marker_list; marker != nullptr; marker = marker->next)
        if (marker->marker != JPEG_COM &&
            !toQString(contentOf(*marker).substr(0, 32)).contains(known))
            metadata.others << Text::tr("APP%1 marker", marker->marker - JPEG_APP0);
        else if (marker->marker == JPEG_COM && !pixelSizeFromNote(contentOf(*marker)))
            metadata.texts.emplace_back("Comment", decodeText(contentOf(*marker)).remove(QChar(0)));
    if (resources.size() > resourcesWith(metadata.iptc).size() + 64) // a checksum aside
        metadata.others << Text::tr("Photoshop resources");
    metadata.others.removeDuplicates();
    return metadata;
}

} // namespace

QString jpegMessage(j_common_ptr codec) {
    std::array<char, JMSG_LENGTH_MAX> text{};
    codec->err->format_message(codec, text.data());
    return text.data();
}

JpegDecoder::JpegDecoder(std::string_view bytes) {
    codec.err = jpeg_std_error(&m_errors);
    m_errors.error_exit = [](j_common_ptr self) {
        if (self->err->msg_code == JERR_BAD_PRECISION ||
            self->err->msg_code == JERR_SOF_UNSUPPORTED)
            throw Error("12-bit and lossless JPEG are not supported; convert it to TIFF");
        throw damagedFile("JPEG", jpegMessage(self));
    };
    m_errors.emit_message = onJpegMessage;
    jpeg_create_decompress(&codec);
    auto onFailure = qScopeGuard([&] { jpeg_destroy_decompress(&codec); });
    codec.client_data = this;
    jpeg_mem_src(&codec, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    for (int marker = JPEG_APP0; marker < JPEG_APP0 + 16; ++marker)
        jpeg_save_markers(&codec, marker, 0xffff);
    jpeg_save_markers(&codec, JPEG_COM, 0xffff);
    jpeg_read_header(&codec, FALSE);
    onFailure.dismiss();
}

QByteArray JpegDecoder::block(int code, std::string_view start) const {
    QByteArray content;
    for (const auto* marker = codec.marker_list; marker != nullptr; marker = marker->next)
        if (marker->marker == code && contentOf(*marker).starts_with(start) &&
            (content.isEmpty() || code == photoshopMarker))
            content += QByteArrayView(contentOf(*marker).substr(start.size()));
    return content;
}

int JpegDecoder::quality() const {
    const auto sumOf = [](const JQUANT_TBL* table) {
        return table != nullptr ? std::accumulate(table->quantval, table->quantval + DCTSIZE2, 0)
                                : 0;
    };
    jpeg_compress_struct trial{};
    trial.err = codec.err;
    jpeg_create_compress(&trial);
    int quality = 0;
    do
        jpeg_set_quality(&trial, ++quality, TRUE);
    while (quality < 100 && sumOf(trial.quant_tbl_ptrs[0]) > sumOf(codec.quant_tbl_ptrs[0]));
    jpeg_destroy_compress(&trial);
    return quality;
}

extern const Format jpegFormat{PHASOR_LABEL("JPEG image"),
                               "jpg jpeg",
                               ForImages,
                               bySignature<[](const Input& in) { return in.has("\xff\xd8\xff"); }>,
                               reading<readJpeg>,
                               writing<Image, writeJpeg>,
                               "",
                               ChoosesQuality | HoldsExif | HoldsIptc,
                               describing<describeJpeg>};

} // namespace phasor
