#include "app/analysis/image/deconvolve.h"

#include "app/analysis/image/rasters.h"
#include "app/analysis/image/spectrum.h"
#include "app/io/qimage.h"
#include "gpu/transform.h"

namespace phasor {
namespace {

ImageSpectrum transferOf(const Kernel& kernel, int width, int height, Job& job) {
    Raster spread(width, height);
    for (int y = 0; y < kernel.weights.height; ++y) {
        float* row = spread.row(ImageSpectrum::wrapped(y - kernel.centre.y(), height));
        for (int x = 0; x < kernel.weights.width; ++x)
            row[ImageSpectrum::wrapped(x - kernel.centre.x(), width)] += kernel.weights.row(y)[x];
    }
    return {width, height, halfSpectrum(spread, job)};
}

/// One over the power expected of a sharp picture in each stored bin, up to a factor.
std::vector<float> roughnessOf(const ImageSpectrum& grid) {
    const auto slope = [](int bin, int count) {
        return static_cast<float>(2 - 2 * std::cos(2 * std::numbers::pi * bin / count));
    };
    std::vector<float> across(grid.halfWidth());
    for (int x = 0; x < grid.halfWidth(); ++x)
        across[x] = slope(x, grid.width);
    std::vector<float> roughness;
    roughness.reserve(grid.half.size());
    for (int y = 0; y < grid.height; ++y) {
        const float down = slope(y, grid.height);
        for (const float value : across)
            roughness.push_back((value + down) * std::sqrt(std::sqrt(value + down)));
    }
    return roughness;
}

/// The most likely ratio of the noise's power to the picture's, at a roughness of 1.
double estimateNoiseRatio(const Raster& blurred, const Kernel& kernel, bool periodic, Job& job) {
    QRect middle(0, 0, blurred.width, blurred.height);
    if (!periodic) {
        const QSize size = middle.size().boundedTo({2048, 2048});
        middle = {{(blurred.width - size.width()) / 2, (blurred.height - size.height()) / 2}, size};
    }
    const Window window{periodic ? Window::Type::Rect : Window::Type::Hann};
    const auto spectrum =
        measureSpectrum(croppedRaster(blurred, middle), window, Detrend::Mean, job);
    const ImageSpectrum transfer = transferOf(kernel, spectrum.width, spectrum.height, job);
    const std::vector<float> roughness = roughnessOf(spectrum);
    double best = 1;
    double leastCost = std::numeric_limits<double>::infinity();
    for (int step = -32; step <= 4; ++step) {
        const double ratio = std::pow(10, step / 4.0);
        double noise = 0;
        double logs = 0;
        double count = 0;
        for (std::size_t i = 1; i < roughness.size(); i += roughness.size() / 20'000 | 1) {
            const double expected = 1 + std::norm(transfer.half[i]) / (ratio * roughness[i]);
            noise += std::norm(std::complex<double>(spectrum.half[i])) / expected;
            logs += std::log(expected);
            ++count;
        }
        if (const double cost = logs + count * std::log(noise); cost < leastCost)
            std::tie(best, leastCost) = std::pair(ratio, cost);
    }
    return best;
}

/// Puts `picture` at the top left of a larger raster, whose rest blends each edge into the
/// opposite.
Raster bridged(const Raster& picture, int width, int height) {
    const auto blend = [](float from, float to, int step, int steps) {
        const float t = static_cast<float>(step + 1) / static_cast<float>(steps + 1);
        return from + (to - from) * t * t * (3 - 2 * t);
    };
    Raster padded(width, height);
    for (int y = 0; y < picture.height; ++y) {
        float* row = padded.row(y);
        std::copy_n(picture.row(y), picture.width, row);
        for (int x = picture.width; x < width; ++x)
            row[x] =
                blend(row[picture.width - 1], row[0], x - picture.width, width - picture.width);
    }
    for (int y = picture.height; y < height; ++y)
        for (int x = 0; x < width; ++x)
            padded.row(y)[x] = blend(padded.row(picture.height - 1)[x], padded.row(0)[x],
                                     y - picture.height, height - picture.height);
    return padded;
}

template <class Gain>
Raster withGains(const Raster& picture, const std::vector<Gain>& gains, Job& job) {
    job.checkCancelled();
    auto spectrum = halfSpectrum(picture, job);
    for (std::size_t i = 0; i < spectrum.size(); ++i)
        spectrum[i] *= gains[i];
    return fromHalfSpectrum(spectrum, picture.width, picture.height, job);
}

/// Makes the pixels outside `known` the likeliest ones, by conjugate gradients. `surprise` is one
/// over the power expected of each bin.
void completeBorder(Raster& padded, QSize known, const std::vector<float>& surprise,
                    std::size_t mostSteps, Job& job) {
    const auto applied = [&](const Raster& picture) {
        Raster result = withGains(picture, surprise, job);
        for (int y = 0; y < known.height(); ++y)
            std::fill_n(result.row(y), known.width(), 0.0F);
        return result.values;
    };
    const auto dot = [](const std::vector<float>& a, const std::vector<float>& b) {
        return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                     std::multiplies<double>());
    };
    // In a large picture the border matters less and each step costs more.
    const auto steps =
        std::min(std::max<std::size_t>(60'000'000 / padded.values.size(), 10), mostSteps);
    std::vector<float> gradient = applied(padded);
    Raster direction = padded;
    direction.values = gradient;
    double size = dot(gradient, gradient);
    const double enough = size * 1e-8;
    for (std::size_t step = 0; step < steps && size > enough; ++step) {
        const std::vector<float> change = applied(direction);
        const double curvature = dot(direction.values, change);
        if (curvature <= 0)
            break;
        const auto length = static_cast<float>(size / curvature);
        for (std::size_t i = 0; i < change.size(); ++i) {
            padded.values[i] -= length * direction.values[i];
            gradient[i] -= length * change[i];
        }
        const double before = std::exchange(size, dot(gradient, gradient));
        const auto carried = static_cast<float>(size / before);
        for (std::size_t i = 0; i < change.size(); ++i)
            direction.values[i] = gradient[i] + carried * direction.values[i];
    }
}

Raster sharpened(const Raster& blurred, const ImageSpectrum& transfer, double noiseRatio,
                 std::size_t borderSteps, Job& job) {
    std::vector<float> surprise = roughnessOf(transfer);
    std::vector<std::complex<float>> gains(surprise.size());
    for (std::size_t i = 0; i < gains.size(); ++i) {
        const float noise = static_cast<float>(noiseRatio) * surprise[i];
        const float total = std::max(std::norm(transfer.half[i]) + noise, 1e-30F);
        gains[i] = std::conj(transfer.half[i]) / total;
        surprise[i] = noise / total;
    }
    Raster padded = bridged(blurred, transfer.width, transfer.height);
    if (padded.values.size() > blurred.values.size())
        completeBorder(padded, {blurred.width, blurred.height}, surprise, borderSteps, job);
    return croppedRaster(withGains(padded, gains, job), {0, 0, blurred.width, blurred.height});
}

/// Both pictures, stretched alike where their samples fill little of their range.
DeconvolutionPreview picturesOf(const Image& before, const Image& after) {
    if (before.type == SampleType::UInt8)
        return {toQImage(before), toQImage(after)};
    Progress quiet;
    const Raster luma = lumaRaster(before, 0, quiet);
    const auto [least, most] = std::ranges::minmax(luma.values);
    const auto stretched = [&quiet, least = least + luma.origin,
                            scale = most > least ? 215 / (most - least) : 0](const Image& image) {
        Image shown({image.width, image.height, image.colourChannels()});
        for (int channel = 0; channel < shown.channels; ++channel) {
            Raster plane = channelRaster(image, 0, channel, quiet);
            for (float& value : plane.values)
                value = static_cast<float>(20 + (plane.origin - least + value) * scale);
            shown.writePlane(0, channel, plane.values);
        }
        return toQImage(shown);
    };
    return {stretched(before), stretched(after)};
}

} // namespace

Image deconvolve(const Image& image, const Kernel& kernel, const DeconvolveOptions& options,
                 Job& job) {
    const auto padded = [&](int length, int kernelLength) {
        if (options.periodic || kernelLength == 1)
            return length;
        return static_cast<int>(gpu::fastLength(length + std::min(kernelLength, length) + 16));
    };
    const ImageSpectrum transfer = transferOf(kernel, padded(image.width, kernel.weights.width),
                                              padded(image.height, kernel.weights.height), job);
    Image result = image.clone();
    const int planes = image.pages * image.colourChannels();
    std::size_t clipped = 0;
    for (int plane = 0; plane < planes; ++plane) {
        job.report(static_cast<double>(plane) / planes);
        const int page = plane / image.colourChannels();
        const int channel = plane % image.colourChannels();
        const Raster blurred = channelRaster(image, page, channel, job);
        const double ratio = estimateNoiseRatio(blurred, kernel, options.periodic, job) *
                             options.smoothing * options.smoothing;
        clipped += result.writePlane(
            page, channel, sharpened(blurred, transfer, ratio, options.borderSteps, job).values,
            blurred.origin);
    }
    if (clipped > 0)
        job.warn(Text::tr("samples clipped to the image's range: %1").arg(clipped));
    return result;
}

DeconvolutionPreview previewDeconvolution(const Image& image, int page, const QRect& area,
                                          const Kernel& kernel, const DeconvolveOptions& options,
                                          Job& job) {
    const int reach = std::min(2 * std::max(kernel.weights.width, kernel.weights.height), 128);
    const QRect around =
        area.adjusted(-reach, -reach, reach, reach) & QRect(0, 0, image.width, image.height);
    Job quiet(job.device, {job.isCancelled});
    const Image sharp = deconvolve(croppedPage(image, page, around), kernel,
                                   {options.smoothing, options.periodic, 12}, quiet);
    return picturesOf(croppedPage(image, page, area),
                      croppedPage(sharp, 0, area.translated(-around.topLeft())));
}

} // namespace phasor
