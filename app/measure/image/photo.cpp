#include "app/measure/image/photo.h"

#include "app/measure/image/neighbourhoods.h"
#include "app/measure/image/rasters.h"

namespace phasor {

FigurePhoto photoFrame(const ImageInfo& image, QSizeF pixels) {
    const PixelSize pixel = image.pixelSize.value_or(PixelSize{.unit = "px"});
    // A scan's inches are what its dots were counted in, not what anybody measures in.
    const double factor = pixel.unit == "inch" ? 25.4 : 1;
    return {.extent = QSizeF(pixels.width() * pixel.x, pixels.height() * pixel.y) * factor,
            .unit = pixel.unit == "inch" ? "mm" : pixel.unit};
}

FigurePhoto photoOf(const Image& image, int page, Progress& progress) {
    constexpr int longestSide = 3000;
    const int channels = image.colourChannels() == 3 ? 3 : 1;
    std::vector<Raster> planes;
    double black = INFINITY;
    double white = -INFINITY;
    for (int channel = 0; channel < channels; ++channel) {
        const Raster& plane =
            planes.emplace_back(channels == 3 ? channelRaster(image, page, channel, progress)
                                              : lumaRaster(image, page, progress));
        black = std::min(black, plane.origin + sampledQuantile(plane.array(), 0.001));
        white = std::max(white, plane.origin + sampledQuantile(plane.array(), 0.999));
    }
    if (image.type == SampleType::UInt8 || !(white > black))
        std::tie(black, white) = std::pair(0, 255);

    FigurePhoto photo = photoFrame(image, image.rectangle().size());
    photo.image = QImage(image.width, image.height, QImage::Format_RGB32);
    if (photo.image.isNull())
        throw Error("there is not enough memory to draw the picture");
    for (int y = 0; y < image.height; ++y) {
        auto* line = reinterpret_cast<QRgb*>(photo.image.scanLine(y));
        for (int x = 0; x < image.width; ++x) {
            const auto level = [&](int channel) {
                const Raster& plane = planes[channel % channels];
                return static_cast<int>(std::clamp(
                    255 * (plane.origin + plane.row(y)[x] - black) / (white - black) + 0.5, 0.0,
                    255.0));
            };
            line[x] = qRgb(level(0), level(1), level(2));
        }
    }
    if (std::max(image.width, image.height) > longestSide)
        photo.image = photo.image.scaled(photo.image.size()
                                             .scaled(longestSide, longestSide, Qt::KeepAspectRatio)
                                             .expandedTo({1, 1}),
                                         Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    return photo;
}

} // namespace phasor
