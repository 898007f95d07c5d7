#include "app/io/atomic_file.h"
#include "app/io/images/calibration.h"
#include "app/io/images/codecs.h"
#include "app/io/images/pixels.h"
#include "app/io/limits.h"

#include <QScopeGuard>
#include <png.h>
#include <zlib.h>

#include <bit>
#include <cstring>

namespace phasor {
namespace {

// libpng's error handlers must not return. These throw, and scope guards free its structures.

void ignorePngWarning(png_structp, png_const_charp) {}

void readPngBytes(png_structp png, png_bytep out, std::size_t count) {
    auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
    if (count > rest.size())
        throw damagedFile("PNG", Text::tr("it ends early"));
    std::memcpy(out, rest.data(), count);
    rest.remove_prefix(count);
}

bool hasGreyPalette(png_structp png, png_infop info) {
    png_colorp palette = nullptr;
    int count = 0;
    return png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE &&
           png_get_PLTE(png, info, &palette, &count) != 0 &&
           std::all_of(palette, palette + count, [](const png_color& colour) {
               return colour.red == colour.green && colour.green == colour.blue;
           });
}

std::optional<PixelSize> pngPixelSize(png_structp png, png_infop info) {
    png_textp texts = nullptr;
    const int count = png_get_text(png, info, &texts, nullptr);
    for (int i = 0; i < count; ++i)
        if (auto size = pixelSizeFromNote(texts[i].text != nullptr ? texts[i].text : ""))
            return size;
    return pixelSizeFromDotsPerMetre(png_get_x_pixels_per_meter(png, info),
                                     png_get_y_pixels_per_meter(png, info));
}

QByteArray pngProfile(png_structp png, png_infop info) {
    png_charp name = nullptr;
    png_bytep profile = nullptr;
    png_uint_32 size = 0;
    int compression = 0;
    png_get_iCCP(png, info, &name, &compression, &profile, &size);
    return {reinterpret_cast<const char*>(profile), static_cast<qsizetype>(size)};
}

int pngOrientation(png_structp png, png_infop info) {
    png_bytep exif = nullptr;
    png_uint_32 size = 0;
    png_get_eXIf_1(png, info, &size, &exif);
    return parseExif({reinterpret_cast<const char*>(exif), size}).orientation;
}

void describePng(png_structp png, png_infop info, const Image& image) {
    constexpr int colourTypes[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                   PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    png_set_IHDR(png, info, image.width, image.height, image.type == SampleType::UInt16 ? 16 : 8,
                 colourTypes[image.channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    if (!image.iccProfile.isEmpty())
        png_set_iCCP(png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                     reinterpret_cast<png_const_bytep>(image.iccProfile.constData()),
                     image.iccProfile.size());
    if (!image.pixelSize)
        return;
    const auto density = dotsPerMetre(image.pixelSize);
    if (density && std::max((*density)[0], (*density)[1]) < PNG_UINT_31_MAX)
        png_set_pHYs(png, info, std::lround((*density)[0]), std::lround((*density)[1]),
                     PNG_RESOLUTION_METER);
    QByteArray key = "Comment";
    QByteArray note = pixelSizeNote(*image.pixelSize);
    const png_text text{
        .compression = PNG_ITXT_COMPRESSION_NONE, .key = key.data(), .text = note.data()};
    png_set_text(png, info, &text, 1);
}

} // namespace

Image readPng(const Input& input, Progress& progress) {
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr,
        [](png_structp, png_const_charp message) { throw damagedFile("PNG", message); },
        ignorePngWarning);
    png_infop info = png_create_info_struct(png);
    const auto cleanUp = qScopeGuard([&] { png_destroy_read_struct(&png, &info, nullptr); });
    std::string_view rest = input.bytes();
    png_set_read_fn(png, &rest, readPngBytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);

    ImageInfo description{.width = static_cast<int>(png_get_image_width(png, info)),
                          .height = static_cast<int>(png_get_image_height(png, info))};
    constexpr double bestDeflateRatio = 1032;
    checkPixelCount(static_cast<double>(description.pixelsPerPage()));
    checkFileHolds(static_cast<double>(png_get_rowbytes(png, info)) * description.height /
                       bestDeflateRatio,
                   input.bytes().size());
    const bool greyPalette = hasGreyPalette(png, info);
    png_set_expand(png);
    if constexpr (std::endian::native == std::endian::little)
        png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    description.channels = png_get_channels(png, info);
    description.type = png_get_bit_depth(png, info) == 16 ? SampleType::UInt16 : SampleType::UInt8;
    description.pixelSize = pngPixelSize(png, info);
    description.iccProfile = pngProfile(png, info);

    Image image = allocateImage(description);
    for (int pass = 0; pass < passes; ++pass)
        for (int y = 0; y < image.height; ++y) {
            if (y % 64 == 0)
                progress.report((pass + static_cast<double>(y) / image.height) / passes);
            png_read_row(png, rowOf(image, y), nullptr);
        }
    if (greyPalette)
        image = withChannels(image, image.hasAlpha() ? std::vector{0, 3} : std::vector{0});
    return upright(image, pngOrientation(png, info));
}

void writePng(const Image& image, const QString& path, Progress& progress) {
    const Image page = fitted(
        image, {"PNG", /*sixteenBits=*/true, /*alpha=*/true, /*profile=*/true, /*pixelSize=*/true},
        progress);
    AtomicFile file(path);
    png_structp png = png_create_write_struct(
        PNG_LIBPNG_VER_STRING, &file,
        [](png_structp self, png_const_charp message) {
            static_cast<AtomicFile*>(png_get_error_ptr(self))->fail(message);
        },
        ignorePngWarning);
    png_infop info = png_create_info_struct(png);
    const auto cleanUp = qScopeGuard([&] { png_destroy_write_struct(&png, &info); });
    png_set_write_fn(
        png, &file,
        [](png_structp self, png_bytep bytes, std::size_t count) {
            static_cast<AtomicFile*>(png_get_io_ptr(self))
                ->write(std::as_bytes(std::span(bytes, count)));
        },
        [](png_structp) {});
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_benign_errors(png, 1); // A profile that libpng dislikes must not cost the picture.
    png_set_compression_buffer_size(png, 1 << 18);
    // Searching for matches gains little in large photographs and takes most of the time.
    if (page.bytes().size() > 4'000'000) {
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
        png_set_compression_strategy(png, Z_RLE);
    }
    describePng(png, info, page);
    if (!page.iccProfile.isEmpty() && png_get_valid(png, info, PNG_INFO_iCCP) == 0)
        progress.warn(Text::tr("the colour profile is not valid for PNG and was left out"));
    png_write_info(png, info);
    if constexpr (std::endian::native == std::endian::little)
        png_set_swap(png);
    for (int y = 0; y < page.height; ++y) {
        if (y % 64 == 0)
            progress.report(static_cast<double>(y) / page.height);
        png_write_row(png, rowOf(page, y));
    }
    png_write_end(png, nullptr);
    file.commit();
}

} // namespace phasor
