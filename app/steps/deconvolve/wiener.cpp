#include "app/steps/deconvolve/wiener.h"

#include "app/measure/image/rasters.h"
#include "app/measure/image/spectrum.h"
#include "gpu/transform.h"

namespace phasor {
namespace {

/// `weightAt(x, y)` is given the offset from the centre.
template <class WeightAt>
Blur drawKernel(double reach, WeightAt weightAt) {
    const int half = static_cast<int>(std::ceil(reach));
    Blur kernel{Raster(2 * half + 1, 2 * half + 1), {half, half}};
    for (int y = -half; y <= half; ++y)
        for (int x = -half; x <= half; ++x)
            kernel.weights.row(y + half)[x + half] = static_cast<float>(weightAt(x, y));
    scaleToUnitSum(kernel.weights);
    return kernel;
}

/// The share of a pixel at `distance` from a shape's middle that lies within `reach` of it.
double coverage(double distance, double reach) {
    return std::clamp(reach + 0.5 - std::abs(distance), 0.0, 1.0);
}

/// An even side has two middles, and both conventions are in use. The weights tell which; where
/// they do not, it is the one that a convolution in "same" mode uses.
int middleOf(int length, double centroid) {
    return length % 2 == 0 && centroid > (length - 1) / 2.0 + 0.25 ? length / 2 : (length - 1) / 2;
}

ImageSpectrum transferOf(const Blur& kernel, int width, int height, Job& job) {
    Raster spread(width, height);
    for (int y = 0; y < kernel.weights.height; ++y) {
        float* row = spread.row(ImageSpectrum::wrapped(y - kernel.centre.y(), height));
        for (int x = 0; x < kernel.weights.width; ++x)
            row[ImageSpectrum::wrapped(x - kernel.centre.x(), width)] += kernel.weights.row(y)[x];
    }
    return {width, height, halfSpectrum(spread, job)};
}

/// One over the power expected of a sharp picture in each stored bin, up to a factor.
Eigen::ArrayXf roughnessOf(const ImageSpectrum& grid) {
    const auto slopes = [](int bins, int count) -> Eigen::ArrayXf {
        return (2 -
                2 * (Eigen::ArrayXd::LinSpaced(bins, 0, bins - 1) * (2 * std::numbers::pi / count))
                        .cos())
            .cast<float>();
    };
    const Eigen::ArrayXf across = slopes(grid.halfWidth(), grid.width);
    const Eigen::ArrayXf down = slopes(grid.height, grid.height);
    const auto sum = across.replicate(1, down.size()).rowwise() + down.transpose();
    return (sum * sum.sqrt().sqrt()).reshaped();
}

/// The most likely ratio of the noise's power to the picture's, at a roughness of 1.
double estimateNoiseRatio(const Raster& blurred, const Blur& kernel, bool periodic, Job& job) {
    QRect middle(0, 0, blurred.width, blurred.height);
    if (!periodic) {
        const QSize size = middle.size().boundedTo({2048, 2048});
        middle = {{(blurred.width - size.width()) / 2, (blurred.height - size.height()) / 2}, size};
    }
    const Window window{periodic ? Window::Type::Rect : Window::Type::Hann};
    const auto spectrum =
        measureSpectrum(croppedRaster(blurred, middle), window, Detrend::Mean, job);
    const ImageSpectrum transfer = transferOf(kernel, spectrum.width, spectrum.height, job);
    const Eigen::ArrayXf roughness = roughnessOf(spectrum);
    double best = 1;
    double leastCost = std::numeric_limits<double>::infinity();
    for (int step = -32; step <= 4; ++step) {
        const double ratio = std::pow(10, step / 4.0);
        double noise = 0;
        double logs = 0;
        double count = 0;
        for (Eigen::Index i = 1; i < roughness.size(); i += roughness.size() / 20'000 | 1) {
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

template <class Gains>
Raster withGains(const Raster& picture, const Gains& gains, Job& job) {
    job.checkCancelled();
    auto spectrum = halfSpectrum(picture, job);
    arrayOf(spectrum) = arrayOf(spectrum) * gains;
    return fromHalfSpectrum(spectrum, picture.width, picture.height, job);
}

/// Makes the pixels outside `known` the likeliest ones, by conjugate gradients. `surprise` is one
/// over the power expected of each bin.
void completeBorder(Raster& padded, QSize known, const Eigen::ArrayXf& surprise,
                    std::size_t mostSteps, Job& job) {
    const auto applied = [&](const Raster& picture) {
        Raster result = withGains(picture, surprise, job);
        result.array().topLeftCorner(known.height(), known.width()) = 0;
        return result;
    };
    const auto dot = [](const Raster& a, const Raster& b) {
        return (a.array().cast<double>() * b.array().cast<double>()).sum();
    };
    // In a large picture the border matters less and each step costs more.
    const auto steps =
        std::min(std::max<std::size_t>(60'000'000 / padded.values.size(), 10), mostSteps);
    Raster gradient = applied(padded);
    Raster direction = gradient;
    double size = dot(gradient, gradient);
    const double enough = size * 1e-8;
    for (std::size_t step = 0; step < steps && size > enough; ++step) {
        const Raster change = applied(direction);
        const double curvature = dot(direction, change);
        if (curvature <= 0)
            break;
        const auto length = static_cast<float>(size / curvature);
        padded.array() -= length * direction.array();
        gradient.array() -= length * change.array();
        const double before = std::exchange(size, dot(gradient, gradient));
        direction.array() =
            gradient.array() + static_cast<float>(size / before) * direction.array();
    }
}

Raster sharpened(const Raster& blurred, const ImageSpectrum& transfer, double noiseRatio,
                 std::size_t borderSteps, Job& job) {
    Eigen::ArrayXf surprise = static_cast<float>(noiseRatio) * roughnessOf(transfer);
    const auto total = (arrayOf(transfer.half).abs2() + surprise).max(1e-30F);
    const Eigen::ArrayXcf gains = arrayOf(transfer.half).conjugate() / total;
    surprise /= total;
    Raster padded = bridged(blurred, transfer.width, transfer.height);
    if (padded.values.size() > blurred.values.size())
        completeBorder(padded, {blurred.width, blurred.height}, surprise, borderSteps, job);
    return croppedRaster(withGains(padded, gains, job), {0, 0, blurred.width, blurred.height});
}

} // namespace

Blur Blur::gaussian(double sigma) {
    return drawKernel(4 * sigma, [sigma](double x, double y) {
        return std::exp(-std::pow(std::hypot(x, y) / sigma, 2) / 2);
    });
}

Blur Blur::disc(double radius) {
    return drawKernel(radius,
                      [radius](double x, double y) { return coverage(std::hypot(x, y), radius); });
}

Blur Blur::motion(double length, double degrees) {
    const auto turn = std::polar(1.0, degrees * std::numbers::pi / 180);
    return drawKernel(length / 2 + 1, [=](double x, double y) {
        const auto along = std::complex(x, y) * turn;
        return coverage(along.real(), length / 2) * coverage(along.imag(), 0.5);
    });
}

Blur Blur::of(Raster weights) {
    scaleToUnitSum(weights);
    QPointF centroid;
    for (int y = 0; y < weights.height; ++y)
        for (int x = 0; x < weights.width; ++x)
            centroid += QPointF(x, y) * weights.row(y)[x];
    const QPoint centre(middleOf(weights.width, centroid.x()),
                        middleOf(weights.height, centroid.y()));
    return {std::move(weights), centre};
}

Image deconvolve(const Image& image, const Blur& kernel, const DeconvolveOptions& options,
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
    result.restoreHoles(image);
    if (clipped > 0)
        job.warn("samples clipped to the image's range: %1", clipped);
    return result;
}

} // namespace phasor
