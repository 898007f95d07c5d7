#include "app/data/limits.h"
#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/pixels.h"
#include "app/formats/images/png_chunks.h"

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

std::optional<PixelSize> pngPixelSize(png_structp png, png_infop info,
                                      const std::vector<PngChunk>& chunks) {
    for (const auto& [keyword, text] : textsIn(chunks))
        if (auto size = pixelSizeFromNote(text.toStdString()))
            return size;
    return pixelSizeFromDotsPerMetre(png_get_x_pixels_per_meter(png, info),
                                     png_get_y_pixels_per_meter(png, info));
}

QByteArray profileName(std::string_view file) {
    for (const PngChunk& chunk : chunksOf(file))
        if (chunk.type == "iCCP")
            return chunk.content.constData();
    return "ICC profile";
}

QByteArray pngProfile(png_structp png, png_infop info) {
    png_charp name = nullptr;
    png_bytep profile = nullptr;
    png_uint_32 size = 0;
    int compression = 0;
    png_get_iCCP(png, info, &name, &compression, &profile, &size);
    return {reinterpret_cast<const char*>(profile), static_cast<qsizetype>(size)};
}

/// Writes all that comes before the pixels. Returns whether they are interlaced.
bool startPng(png_structp png, png_infop info, const Image& image, const Output& output,
              Progress& progress) {
    constexpr int colourTypes[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                   PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    const int depth = image.type == SampleType::UInt16 ? 16 : 8;
    const int colourType = colourTypes[image.channels - 1];
    // The original's depth, colour type, compression, filter and interlacing.
    const std::string_view was =
        output.original != nullptr ? output.original->bytes().substr(24, 5) : "";
    const bool interlaces = !was.empty() && was[4] != 0;
    if (!was.empty() && (was[0] < 8 || was[1] == PNG_COLOR_TYPE_PALETTE))
        warnOfLost({Text::tr("palette or few levels, since the new samples need more")}, progress);
    png_set_IHDR(png, info, image.width, image.height, depth, colourType,
                 interlaces ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (!image.iccProfile.isEmpty()) {
        const QByteArray name = output.original != nullptr && output.copiesOriginal()
                                    ? profileName(output.original->bytes())
                                    : "ICC profile";
        png_set_iCCP(png, info, name.constData(), PNG_COMPRESSION_TYPE_BASE,
                     reinterpret_cast<png_const_bytep>(image.iccProfile.constData()),
                     image.iccProfile.size());
        if (png_get_valid(png, info, PNG_INFO_iCCP) == 0)
            progress.warn("the colour profile is not valid for PNG and was left out");
    }
    std::vector<PngChunk> chunks = chunksFor(output, image, progress);
    if (image.pixelSize && (!output.copiesOriginal() || output.isRecalibrated())) {
        const auto density = dotsPerMetre(image.pixelSize);
        if (density && std::max((*density)[0], (*density)[1]) < PNG_UINT_31_MAX)
            png_set_pHYs(png, info, std::lround((*density)[0]), std::lround((*density)[1]),
                         PNG_RESOLUTION_METER);
        chunks.push_back(textChunk("Comment", pixelSizeNote(*image.pixelSize)));
    }
    // A profile that libpng knows makes it add a gamma and primaries of its own.
    png_set_invalid(png, info, PNG_INFO_gAMA | PNG_INFO_cHRM);
    png_write_info(png, info);
    for (const PngChunk& chunk : chunks)
        png_write_chunk(png, reinterpret_cast<png_const_bytep>(chunk.type.constData()),
                        reinterpret_cast<png_const_bytep>(chunk.content.constData()),
                        chunk.content.size());
    return interlaces;
}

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
    const std::vector<PngChunk> chunks = chunksOf(input.bytes());
    description.pixelSize = pngPixelSize(png, info, chunks);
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
    return upright(image, parseExif(viewOf(metadataIn(chunks).exif)).orientation);
}

Metadata describePng(const Input& input) {
    return metadataIn(chunksOf(input.bytes()));
}

void writePng(const Image& image, const Output& output, Progress& progress) {
    const Image page = fitted(
        image, {"PNG", /*sixteenBits=*/true, /*alpha=*/true, /*profile=*/true, /*pixelSize=*/true},
        progress);
    AtomicFile file(output.path);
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
    const int passes =
        startPng(png, info, page, output, progress) ? png_set_interlace_handling(png) : 1;
    if constexpr (std::endian::native == std::endian::little)
        png_set_swap(png);
    for (int row = 0; row < passes * page.height; ++row) {
        if (row % 64 == 0)
            progress.report(static_cast<double>(row) / passes / page.height);
        png_write_row(png, rowOf(page, row % page.height));
    }
    png_write_end(png, nullptr);
    file.commit();
}

} // namespace

extern const Format pngFormat{PHASOR_LABEL("PNG image"),
                              "png",
                              ForImages,
                              bySignature<[](const Input& in) { return in.has("\x89PNG"); }>,
                              reading<readPng>,
                              writing<Image, writePng>,
                              "",
                              ChoosesDepth | HoldsExif | HoldsIptc | HoldsTexts,
                              describing<describePng>};

} // namespace phasor
