#include "app/io/atomic_file.h"
#include "app/io/images/calibration.h"
#include "app/io/images/codecs.h"
#include "app/io/images/pixels.h"

#include <QScopeGuard>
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

bool encodeLossless(const Image& colour, WebPMemoryWriter& writer, Progress& progress) {
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0)
        return false;
    const auto cleanUp = qScopeGuard([&] { WebPPictureFree(&picture); });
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

} // namespace

Image readWebp(const Input& input, Progress&) {
    const WebPData data = webpData(input.bytes());
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK)
        throw damagedFile("WebP", Text::tr("its header is not valid"));
    if (features.has_animation != 0)
        throw Error(Text::tr("it is an animated WebP; export one frame, or a multi-page TIFF"));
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

void writeWebp(const Image& image, const QString& path, Progress& progress) {
    Image page = fitted(image,
                        {.format = "WebP",
                         .alpha = true,
                         .profile = image.colourChannels() == 3,
                         .longestSide = WEBP_MAX_DIMENSION},
                        progress);
    if (page.colourChannels() == 1)
        page = withChannels(page, page.hasAlpha() ? std::vector{0, 0, 0, 1} : std::vector{0, 0, 0});
    AtomicFile file(path);
    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    WebPData assembled{};
    const auto cleanUp = qScopeGuard([&] {
        WebPMemoryWriterClear(&writer);
        WebPDataClear(&assembled);
    });
    const bool encoded = encodeLossless(page, writer, progress);
    progress.checkCancelled();
    if (!encoded)
        file.fail(Text::tr("the WebP encoder failed"));
    const WebPData pixels{writer.mem, writer.size};
    const WebPData profile = webpData(viewOf(page.iccProfile));
    const WebpMux mux(WebPMuxCreate(&pixels, 0), WebPMuxDelete);
    if (profile.size > 0)
        WebPMuxSetChunk(mux.get(), "ICCP", &profile, 0);
    if (WebPMuxAssemble(mux.get(), &assembled) != WEBP_MUX_OK)
        file.fail(Text::tr("the WebP encoder failed"));
    file.write(std::as_bytes(std::span(assembled.bytes, assembled.size)));
    file.commit();
}

} // namespace phasor
