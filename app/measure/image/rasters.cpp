#include "app/measure/image/rasters.h"

#include "app/data/holes.h"
#include "app/data/numbers.h"
#include "app/data/quantile.h"
#include "gpu/fft.h"

namespace phasor {
namespace {

void checkPage(const Image& image, int page) {
    if (page < 0 || page >= image.pages)
        throw Error("there is no page %1: the image has %2", page + 1, image.pages);
}

void fillMissing(Raster& picture, const ImageInfo& image, Progress& progress) {
    const Eigen::Index missing = picture.array().size() - picture.array().isFinite().count();
    if (missing > 0)
        fillHoles(picture.plane());
    if (missing > 0 && !image.declaresHoles())
        progress.warn("pixels that are NaN or infinite were filled in from their neighbours: %1",
                      missing);
}

/// The rows of blank frame above a picture, of `length` values each.
int frameDepth(int length, int most, const std::function<double(int along, int depth)>& valueAt) {
    const double blank = valueAt(0, 0);
    const auto isBlank = [&](int depth) {
        int along = 0;
        while (along < length && valueAt(along, depth) == blank)
            ++along;
        return along == length;
    };
    int depth = 0;
    while (depth < most - 16 && isBlank(depth))
        ++depth;
    const auto stepAt = [&](int from) {
        std::vector<double> steps(length);
        for (int along = 0; along < length; ++along)
            steps[along] = std::abs(valueAt(along, from + 1) - valueAt(along, from));
        std::erase_if(steps, [](double step) { return !std::isfinite(step); });
        return quantileOf(steps, 0.5);
    };
    return depth > 0 && stepAt(depth - 1) > 3 * stepAt(depth) ? depth : 0;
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
        const auto x =
            static_cast<int>(probe % probesPerSide * qint64{image.width} / probesPerSide);
        const auto y =
            static_cast<int>(probe / probesPerSide * qint64{image.height} / probesPerSide);
        const double value = channel ? image.value(x, y, *channel, page) : image.luma(x, y, page);
        std::array<float, 4> marks{};
        image.markHoles(page, x, y, 1, marks.data());
        if (std::isfinite(value + marks[channel.value_or(0)]))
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
    fillMissing(picture, image, progress);
    return picture;
}

Raster channelRaster(const Image& image, int page, int channel, Progress& progress) {
    Raster picture = channelWithHoles(image, page, channel);
    fillMissing(picture, image, progress);
    return picture;
}

Raster channelWithHoles(const Image& image, int page, int channel) {
    checkPage(image, page);
    Raster picture(image.width, image.height);
    picture.origin = pedestalOf(image, page, channel);
    image.readPlane(page, channel, picture.values, picture.origin);
    return picture;
}

Image mappedChannels(const Image& image, Job& job,
                     const std::function<Raster(int page, int channel, Job&)>& make) {
    Image result = image.clone();
    const int planes = image.pages * image.colourChannels();
    std::size_t clipped = 0;
    for (int plane = 0; plane < planes; ++plane) {
        const auto [page, channel] = std::div(plane, image.colourChannels());
        Job own = stepOf(job, plane, planes);
        own.report(0);
        const Raster made = make(page, channel, own);
        clipped += result.writePlane(page, channel, made.values, made.origin);
        for (const QString& warning : own.warnings)
            job.warn(warning);
    }
    result.restoreHoles(image);
    warnOfClipped(clipped, image, job);
    return result;
}

Image insideFrame(const Image& image, const std::function<Image(const Image&)>& make) {
    QRect inside;
    for (int page = 0; page < image.pages && inside != image.rectangle(); ++page) {
        const auto at = [&](int x, int y) {
            std::array<float, 4> marks{}; // A hole is no frame, whatever number stands for it.
            image.markHoles(page, x, y, 1, marks.data());
            return image.luma(x, y, page) + marks[0];
        };
        const int right = image.width - 1;
        const int bottom = image.height - 1;
        inside |= image.rectangle().adjusted(
            frameDepth(image.height, image.width / 2,
                       [&](int y, int depth) { return at(depth, y); }),
            frameDepth(image.width, image.height / 2, at),
            -frameDepth(image.height, image.width / 2,
                        [&](int y, int depth) { return at(right - depth, y); }),
            -frameDepth(image.width, image.height / 2,
                        [&](int x, int depth) { return at(x, bottom - depth); }));
    }
    if (inside == image.rectangle())
        return make(image);
    Image result = image.clone();
    result.paste(make(image.part(inside, 0, image.pages)), inside.topLeft());
    return result;
}

void warnOfClipped(std::size_t clipped, const Image& image, Progress& progress) {
    constexpr double usualShare = 0.01; // a little overshoot at sharp edges is normal
    const double share = static_cast<double>(clipped * bytesPerSample(image.type)) /
                         static_cast<double>(image.bytes().size());
    if (share > usualShare)
        progress.warn("%1% of the filtered samples were clipped to the range of %2",
                      roundedNumber(100 * share, 2), numpyName(image.type));
}

Raster croppedRaster(const Raster& picture, const QRect& area) {
    Raster part;
    part.width = area.width();
    part.height = area.height();
    part.origin = picture.origin;
    part.values = gpu::platform::roomFor<float>(static_cast<std::size_t>(part.width) * part.height);
    for (int y = area.top(); y <= area.bottom(); ++y)
        part.values.insert(part.values.end(), picture.row(y) + area.left(),
                           picture.row(y) + area.right() + 1);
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

void scaleToUnitSum(Raster& weights) {
    const auto exact = weights.array().cast<double>() + std::exchange(weights.origin, 0);
    const double sum = exact.sum();
    if (std::abs(sum) <= 1e-6 * exact.abs().sum())
        throw Error("the kernel's values sum to zero, so it is not a blur");
    weights.array() = (exact / sum).cast<float>();
}

} // namespace phasor
