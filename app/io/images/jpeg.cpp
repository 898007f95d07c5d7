#include "app/io/atomic_file.h"
#include "app/io/images/calibration.h"
#include "app/io/images/codecs.h"
#include "app/io/images/pixels.h"
#include "app/io/limits.h"

#include <QScopeGuard>

#include <cstdio>
// libjpeg's headers need <cstdio> before them, and in this order.
#include <jpeglib.h>
// The message codes.
#include <jerror.h>

namespace phasor {
namespace {

constexpr int jpegQuality = 95;

QString jpegMessage(j_common_ptr codec) {
    std::array<char, JMSG_LENGTH_MAX> text{};
    codec->err->format_message(codec, text.data());
    return text.data();
}

/// libjpeg only warns of missing or broken pixel data, and paints the rest grey.
void onJpegMessage(j_common_ptr codec, int level) {
    const int code = codec->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER))
        throw damagedFile("JPEG", jpegMessage(codec));
    if (level < 0 && (code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        static_cast<Progress*>(codec->client_data)
            ->warn(Text::tr("part of the picture is damaged (%1)").arg(jpegMessage(codec)));
}

std::string_view jpegMarker(const jpeg_decompress_struct& codec, int code, std::string_view start) {
    for (auto* marker = codec.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data),
                                    marker->data_length);
        if (marker->marker == code && data.starts_with(start))
            return data;
    }
    return {};
}

std::optional<PixelSize> jpegPixelSize(const jpeg_decompress_struct& codec, const Exif& exif) {
    if (auto noted = pixelSizeFromNote(jpegMarker(codec, JPEG_COM, "pixel size")))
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

void startJpeg(jpeg_compress_struct& codec, const Image& image) {
    codec.image_width = image.width;
    codec.image_height = image.height;
    codec.input_components = image.channels;
    codec.in_color_space = image.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, jpegQuality, TRUE);
    // Subsampled colour would be a low-pass filter that nobody asked for.
    codec.comp_info[0].h_samp_factor = codec.comp_info[0].v_samp_factor = 1;
    if (const auto density = dotsPerMetre(image.pixelSize)) {
        const double x = std::round((*density)[0] * 0.0254);
        const double y = std::round((*density)[1] * 0.0254);
        if (std::min(x, y) >= 1 && std::max(x, y) <= 65535) {
            codec.density_unit = 1;
            codec.X_density = static_cast<UINT16>(x);
            codec.Y_density = static_cast<UINT16>(y);
        }
    }
    jpeg_start_compress(&codec, TRUE);
    const auto octets = [](const QByteArray& bytes) {
        return reinterpret_cast<const JOCTET*>(bytes.constData());
    };
    if (!image.iccProfile.isEmpty())
        jpeg_write_icc_profile(&codec, octets(image.iccProfile), image.iccProfile.size());
    if (image.pixelSize) {
        const QByteArray note = pixelSizeNote(*image.pixelSize);
        jpeg_write_marker(&codec, JPEG_COM, octets(note), note.size());
    }
}

/// Sends libjpeg's output to a file, a buffer at a time.
struct JpegDestination : jpeg_destination_mgr {
    explicit JpegDestination(AtomicFile& target) : jpeg_destination_mgr{}, file(target) {
        init_destination = [](j_compress_ptr codec) { flush(codec, 0); };
        empty_output_buffer = [](j_compress_ptr codec) -> boolean {
            flush(codec, capacity);
            return TRUE;
        };
        term_destination = [](j_compress_ptr codec) {
            flush(codec, capacity - codec->dest->free_in_buffer);
        };
    }

    static void flush(j_compress_ptr codec, std::size_t count) {
        auto& self = *static_cast<JpegDestination*>(codec->dest);
        self.file.write(std::as_bytes(std::span(self.buffer).first(count)));
        self.next_output_byte = self.buffer.data();
        self.free_in_buffer = capacity;
    }

    static constexpr std::size_t capacity = 1 << 18;
    AtomicFile& file;
    std::vector<JOCTET> buffer = std::vector<JOCTET>(capacity);
};

} // namespace

Image readJpeg(const Input& input, Progress& progress) {
    jpeg_error_mgr errors{};
    jpeg_decompress_struct codec{};
    codec.err = jpeg_std_error(&errors);
    errors.error_exit = [](j_common_ptr self) {
        if (self->err->msg_code == JERR_BAD_PRECISION ||
            self->err->msg_code == JERR_SOF_UNSUPPORTED)
            throw Error(Text::tr("12-bit and lossless JPEG are not supported; convert it to TIFF"));
        throw damagedFile("JPEG", jpegMessage(self));
    };
    errors.emit_message = onJpegMessage;
    jpeg_create_decompress(&codec);
    const auto cleanUp = qScopeGuard([&] { jpeg_destroy_decompress(&codec); });
    codec.client_data = &progress;
    jpeg_mem_src(&codec, reinterpret_cast<const unsigned char*>(input.bytes().data()),
                 input.bytes().size());
    for (const int marker : {JPEG_APP0 + 1, JPEG_APP0 + 2, JPEG_COM})
        jpeg_save_markers(&codec, marker, 0xffff);
    jpeg_read_header(&codec, TRUE);
    if (codec.out_color_space == JCS_UNKNOWN)
        throw damagedFile("JPEG", Text::tr("its colour space is unknown"));

    const Exif exif = parseExif(jpegMarker(codec, JPEG_APP0 + 1, "Exif"));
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
    if (codec.out_color_space == JCS_CMYK) {
        if (codec.saw_Adobe_marker != FALSE) // Adobe stores 255 for no ink.
            for (std::byte& sample : image.bytes())
                sample = ~sample;
        image = cmykToRgb(image, progress);
    }
    return upright(image, exif.orientation);
}

void writeJpeg(const Image& image, const QString& path, Progress& progress) {
    Image page = fitted(
        image,
        {.format = "JPEG", .profile = true, .pixelSize = true, .longestSide = JPEG_MAX_DIMENSION},
        progress);
    AtomicFile file(path);
    JpegDestination destination(file);
    jpeg_error_mgr errors{};
    jpeg_compress_struct codec{};
    codec.err = jpeg_std_error(&errors);
    errors.error_exit = [](j_common_ptr self) {
        static_cast<AtomicFile*>(self->client_data)->fail(jpegMessage(self));
    };
    codec.client_data = &file;
    jpeg_create_compress(&codec);
    const auto cleanUp = qScopeGuard([&] { jpeg_destroy_compress(&codec); });
    codec.dest = &destination;
    startJpeg(codec, page);
    for (int y = 0; y < page.height; ++y) {
        if (y % 64 == 0)
            progress.report(static_cast<double>(y) / page.height);
        JSAMPROW row = rowOf(page, y);
        jpeg_write_scanlines(&codec, &row, 1);
    }
    jpeg_finish_compress(&codec);
    file.commit();
}

} // namespace phasor
