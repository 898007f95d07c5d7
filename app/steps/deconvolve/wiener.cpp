#include "app/steps/deconvolve/wiener.h"

#include "app/measure/image/rasters.h"
#include "app/measure/image/spectrum.h"
#include "gpu/transform.h"
#include <numbers>

namespace phasor {
namespace {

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
    // JPEG leaves noise that fades at high frequencies. It is its level before it
    // fades that counts, as only there does the filter pass anything.
    const Eigen::Index stride = roughness.size() / 12'000 | 1;
    const auto some = Eigen::seq(1, Eigen::last, stride);
    const Eigen::ArrayXd power = arrayOf(spectrum.half)(some).cast<std::complex<double>>().abs2();
    const Eigen::ArrayXd rough = roughness(some).cast<double>();
    const Eigen::ArrayXd picture = arrayOf(transfer.half)(some).abs2().cast<double>() / rough;
    constexpr double clearlyBetter = 0.03; // in log likelihood for each bin, than white noise
    double best = 1;
    double leastCost = std::numeric_limits<double>::infinity();
    const bool mayBeJpeg = (blurred.array() == blurred.array().round().max(0).min(255)).all();
    for (const double fading : {0.0, 1.0, 2.0, 4.0, 8.0, 16.0}) {
        if (fading > 0 && !mayBeJpeg)
            break;
        const Eigen::ArrayXd noise = 1 / (1 + fading * rough);
        for (int step = -32; step <= 4; ++step) {
            const double ratio = std::pow(10, step / 4.0);
            const Eigen::ArrayXd expected = noise + picture / ratio;
            const double cost = expected.log().mean() + std::log((power / expected).sum()) +
                                (fading > 0 ? clearlyBetter : 0);
            if (cost < leastCost)
                std::tie(best, leastCost) = std::pair(ratio, cost);
        }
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

Raster wienerFiltered(const Raster& blurred, const Blur& kernel, const DeconvolveOptions& options,
                      Job& job) {
    const auto padded = [&](int length, int kernelLength) {
        if (options.periodic || kernelLength == 1)
            return length;
        return static_cast<int>(gpu::fastLength(length + std::min(kernelLength, length) + 16));
    };
    const ImageSpectrum transfer = transferOf(kernel, padded(blurred.width, kernel.weights.width),
                                              padded(blurred.height, kernel.weights.height), job);
    const double ratio = estimateNoiseRatio(blurred, kernel, options.periodic, job) *
                         options.smoothing * options.smoothing;
    Raster result = sharpened(blurred, transfer, ratio, options.borderSteps, job);
    result.origin = blurred.origin;
    return result;
}

} // namespace phasor
