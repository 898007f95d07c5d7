#include "app/analysis/image/rasters.h"

#include "app/data/quantile.h"
#include "gpu/fft.h"

#include <cstring>

namespace phasor {
namespace {

void checkPage(const Image& image, int page) {
    if (page < 0 || page >= image.pages)
        throw Error(
            Text::tr("there is no page %1: the image has %2").arg(page + 1).arg(image.pages));
}

void fillMissing(std::vector<float>& values, Progress& progress) {
    const auto isMissing = [](float value) { return !std::isfinite(value); };
    const auto missing = static_cast<std::size_t>(std::ranges::count_if(values, isMissing));
    if (missing == 0)
        return;
    double sum = 0;
    for (const float value : values)
        sum += isMissing(value) ? 0 : value;
    const auto present = static_cast<double>(std::max<std::size_t>(values.size() - missing, 1));
    std::ranges::replace_if(values, isMissing, static_cast<float>(sum / present));
    progress.warn(
        Text::tr("pixels that are NaN or infinite were taken as the mean: %1").arg(missing));
}

gpu::Shape shapeOf(int width, int height) {
    return {static_cast<std::size_t>(height), static_cast<std::size_t>(width)};
}

} // namespace

double pedestalOf(const Image& image, int page, std::optional<int> channel) {
    constexpr double dwarfing = 64; // costs 6 of a float's 24 bits
    constexpr int probesPerSide = 32;
    if (bytesPerSample(image.type) < 4)
        return 0;
    std::vector<double> probes;
    for (int probe = 0; probe < probesPerSide * probesPerSide; ++probe) {
        const auto at = [&](int own) {
            return image.value(probe % probesPerSide * qint64{image.width} / probesPerSide,
                               probe / probesPerSide * qint64{image.height} / probesPerSide, own,
                               page);
        };
        const double value = channel || image.colourChannels() == 1
                                 ? at(channel.value_or(0))
                                 : 0.299 * at(0) + 0.587 * at(1) + 0.114 * at(2);
        if (std::isfinite(value))
            probes.push_back(value);
    }
    const double middle = quantileOf(probes, 0.5);
    const double spread = quantileOf(probes, 0.95) - quantileOf(probes, 0.05);
    return std::abs(middle) > dwarfing * spread ? middle : 0;
}

Raster lumaRaster(const Image& image, int page, Progress& progress) {
    checkPage(image, page);
    Raster picture(image.width, image.height);
    picture.origin = pedestalOf(image, page, std::nullopt);
    image.readLuma(page, picture.values, picture.origin);
    fillMissing(picture.values, progress);
    return picture;
}

Raster channelRaster(const Image& image, int page, int channel, Progress& progress) {
    checkPage(image, page);
    Raster picture(image.width, image.height);
    picture.origin = pedestalOf(image, page, channel);
    image.readPlane(page, channel, picture.values, picture.origin);
    fillMissing(picture.values, progress);
    return picture;
}

Image croppedPage(const Image& image, int page, const QRect& area) {
    checkPage(image, page);
    ImageInfo info = image;
    info.width = area.width();
    info.height = area.height();
    info.pages = 1;
    Image part(info);
    const std::size_t pixelBytes = image.bytes().size() / (image.pixelsPerPage() * image.pages);
    const std::size_t rowBytes = pixelBytes * area.width();
    for (int y = 0; y < area.height(); ++y) {
        const std::size_t first = image.pixelsPerPage() * page +
                                  static_cast<std::size_t>(area.top() + y) * image.width +
                                  area.left();
        std::memcpy(&part.bytes()[rowBytes * y], &image.bytes()[first * pixelBytes], rowBytes);
    }
    return part;
}

Raster croppedRaster(const Raster& picture, const QRect& area) {
    Raster part(area.width(), area.height());
    for (int y = 0; y < part.height; ++y)
        std::copy_n(picture.row(area.top() + y) + area.left(), part.width, part.row(y));
    return part;
}

std::vector<std::complex<float>> halfSpectrum(const Raster& picture, Job& job) {
    return gpu::rfft(job.device, std::span<const float>(picture.values),
                     shapeOf(picture.width, picture.height));
}

Raster fromHalfSpectrum(std::span<const std::complex<float>> half, int width, int height,
                        Job& job) {
    Raster picture;
    picture.width = width;
    picture.height = height;
    picture.values = gpu::irfft(job.device, half, shapeOf(width, height));
    return picture;
}

double meanOf(std::span<const float> values) {
    return std::reduce(values.begin(), values.end(), 0.0, std::plus<double>()) /
           static_cast<double>(values.size());
}

} // namespace phasor
