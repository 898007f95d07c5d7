#include "app/formats/format.h"
#include "app/formats/images/calibration.h"
#include "app/formats/images/pixels.h"

#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

namespace phasor {
namespace {

using WebpMux = std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)>;

WebPData webpData(std::string_view bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

std::string_view webpChunk(const WebpMux& mux, const char* name) {
    WebPData chunk{};
    if (!mux || WebPMuxGetChunk(mux.get(), name, &chunk) != WEBP_MUX_OK)
        return {};
    return {reinterpret_cast<const char*>(chunk.bytes), chunk.size};
}

/// Exceptions must not pass through the encoder, which has a way of its own to stop.
int onWebpProgress(int percent, const WebPPicture* picture) {
    try {
        static_cast<const Progress*>(picture->user_data)->report(percent / 100.0);
        return 1;
    } catch (const Cancelled&) {
        return 0;
    }
}

/// Lossless at the quality 0.
bool encodeWebp(const Image& colour, int quality, WebPMemoryWriter& writer, Progress& progress) {
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0)
        return false;
    const auto cleanUp = qScopeGuard([&] { WebPPictureFree(&picture); });
    config.quality = static_cast<float>(quality);
    config.use_sharp_yuv = 1;
    if (quality == 0)
        WebPConfigLosslessPreset(&config, 2);
    config.exact = 1; // Keeps the colours under transparent pixels.
    picture.use_argb = 1;
    picture.width = colour.width;
    picture.height = colour.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    picture.progress_hook = onWebpProgress;
    picture.user_data = &progress;
    const auto importPixels = colour.hasAlpha() ? WebPPictureImportRGBA : WebPPictureImportRGB;
    return importPixels(&picture, rowOf(colour, 0), static_cast<int>(bytesPerRow(colour))) != 0 &&
           WebPEncode(&config, &picture) != 0;
}

Image readWebp(const Input& input, Progress&) {
    const WebPData data = webpData(input.bytes());
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK)
        throw damagedFile("WebP", Text::tr("its header is not valid"));
    if (features.has_animation != 0)
        throw Error("it is an animated WebP; export one frame, or a multi-page TIFF");
    const WebpMux mux(WebPMuxCreate(&data, 0), WebPMuxDelete);
    const Exif exif = parseExif(webpChunk(mux, "EXIF"));
    Image image =
        allocateImage({.width = features.width,
                       .height = features.height,
                       .channels = features.has_alpha != 0 ? 4 : 3,
                       .pixelSize = exif.fromCamera ? std::nullopt : exif.pixelSize,
                       .iccProfile = QByteArrayView(webpChunk(mux, "ICCP")).toByteArray()});
    const auto decode = image.hasAlpha() ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
    if (decode(data.bytes, data.size, rowOf(image, 0), image.bytes().size(),
               static_cast<int>(bytesPerRow(image))) == nullptr)
        throw damagedFile("WebP", Text::tr("its pixels cannot be decoded"));
    return upright(image, exif.orientation);
}

/// A lossy file does not tell its quality, so it counts as the best.
Metadata describeWebp(const Input& input) {
    const WebPData data = webpData(input.bytes());
    const WebpMux mux(WebPMuxCreate(&data, 0), WebPMuxDelete);
    WebPBitstreamFeatures features{};
    WebPGetFeatures(data.bytes, data.size, &features);
    const bool isLossy = features.format == 1;
    const QByteArray exif = QByteArrayView(webpChunk(mux, "EXIF")).toByteArray();
    return {.exif = exif.mid(exif.startsWith("Exif") ? 6 : 0),
            .xmp = QByteArrayView(webpChunk(mux, "XMP ")).toByteArray(),
            .storage = isLossy ? Text::tr("lossy WebP") : Text::tr("lossless WebP"),
            .quality = isLossy ? 99 : 100};
}

void writeWebp(const Image& image, const Output& output, Progress& progress) {
    Image page = fitted(image,
                        {.format = "WebP",
                         .alpha = true,
                         .profile = image.colourChannels() == 3,
                         .longestSide = WEBP_MAX_DIMENSION},
                        progress);
    if (page.colourChannels() == 1)
        page = withChannels(page, page.hasAlpha() ? std::vector{0, 0, 0, 1} : std::vector{0, 0, 0});
    AtomicFile file(output.path);
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    WebPData assembled{};
    const auto cleanUp = qScopeGuard([&] {
        WebPMemoryWriterClear(&writer);
        WebPDataClear(&assembled);
    });
    const int quality = output.options.quality > 0 || output.original == nullptr
                            ? output.options.quality
                            : output.metadata.quality;
    const bool encoded = encodeWebp(page, quality % 100, writer, progress);
    progress.checkCancelled();
    if (!encoded)
        file.fail(Text::tr("the WebP encoder failed"));
    const WebPData pixels{writer.mem, writer.size};
    const WebpMux mux(WebPMuxCreate(&pixels, 0), WebPMuxDelete);
    const Metadata& tags = output.metadata;
    const QByteArray profile = image.colourChannels() == 1 ? QByteArray()
                               : page.iccProfile.isEmpty() ? tags.profile
                                                           : page.iccProfile;
    for (const auto& [name, block] :
         {std::pair("ICCP", profile), std::pair("EXIF", tags.exif), std::pair("XMP ", tags.xmp)})
        if (const WebPData chunk = webpData(viewOf(block)); chunk.size > 0)
            WebPMuxSetChunk(mux.get(), name, &chunk, 1);
    if (WebPMuxAssemble(mux.get(), &assembled) != WEBP_MUX_OK)
        file.fail(Text::tr("the WebP encoder failed"));
    file.write(std::as_bytes(std::span(assembled.bytes, assembled.size)));
    file.commit();
}

} // namespace

extern const Format webpFormat{
    PHASOR_LABEL("WebP image"),
    "webp",
    ForImages,
    bySignature<[](const Input& in) { return in.has("RIFF") && in.has("WEBP", 8); }>,
    reading<readWebp>,
    writing<Image, writeWebp>,
    "",
    ChoosesQuality | HoldsExif,
    describing<describeWebp>};

} // namespace phasor
