#include "app/measure/image/spectrum.h"

#include "app/measure/image/rasters.h"

namespace phasor {
namespace {

/// A level at the picture's middle, and slopes per pixel.
struct Trend {
    double level = 0;
    double slopeX = 0;
    double slopeY = 0;
};

Trend fitTrend(const Raster& picture, Detrend detrend) {
    if (detrend == Detrend::None)
        return {-picture.origin};
    const double middleX = (picture.width - 1) / 2.0;
    const double middleY = (picture.height - 1) / 2.0;
    Eigen::ArrayXd levels(picture.height);
    Eigen::ArrayXd moments = Eigen::ArrayXd::Zero(picture.height);
    const Eigen::ArrayXd across = Eigen::ArrayXd::LinSpaced(picture.width, -middleX, middleX);
    parallelForEach(picture.height, 1 + (1 << 18) / picture.width, [&](int y) {
        const auto row = picture.array().row(y).transpose().cast<double>();
        levels[y] = row.sum();
        if (detrend != Detrend::Mean)
            moments[y] = (row * across).sum();
    });
    const Trend sums{levels.sum(), moments.sum(),
                     (levels * Eigen::ArrayXd::LinSpaced(picture.height, -middleY, middleY)).sum()};
    const auto count = static_cast<double>(picture.values.size());
    if (detrend == Detrend::Mean)
        return {sums.level / count};
    const auto slope = [count](double moment, double length) {
        return length > 1 ? 12 * moment / (count * (length * length - 1)) : 0;
    };
    return {sums.level / count, slope(sums.slopeX, picture.width),
            slope(sums.slopeY, picture.height)};
}

} // namespace

ImageSpectrum measureSpectrum(Raster picture, const Window& window, Detrend detrend, Job& job) {
    const Trend trend = fitTrend(picture, detrend);
    const std::vector<double> across = window.unitSumSamples(picture.width);
    const std::vector<double> down = window.unitSumSamples(picture.height);
    parallelForEach(picture.height, 1 + (1 << 18) / picture.width, [&](int y) {
        const double first = trend.level + trend.slopeY * (y - (picture.height - 1) / 2.0) -
                             trend.slopeX * (picture.width - 1) / 2.0;
        float* row = picture.row(y);
        for (int x = 0; x < picture.width; ++x)
            row[x] = static_cast<float>((row[x] - first - trend.slopeX * x) * across[x] * down[y]);
    });
    job.checkCancelled();
    return {picture.width, picture.height, halfSpectrum(picture, job)};
}

ImageSpectrum measureSpectrum(const Image& image, const SpectrumOptions& options, Job& job) {
    return measureSpectrum(lumaRaster(image, options.page, job), options.window, options.detrend,
                           job);
}

Raster centredValues(const ImageSpectrum& spectrum, float (*valueOf)(std::complex<float>)) {
    Raster values(spectrum.width, spectrum.height);
    const int middle = spectrum.width / 2;
    parallelForEach(spectrum.height, 64, [&](int y) {
        const int ky = y - spectrum.height / 2;
        const int own = ImageSpectrum::wrapped(ky, spectrum.height);
        const int mirrored = ImageSpectrum::wrapped(-ky, spectrum.height);
        float* row = values.row(y);
        for (int x = 0; x < middle; ++x)
            row[x] = valueOf(std::conj(spectrum.stored(middle - x, mirrored)));
        for (int x = middle; x < spectrum.width; ++x)
            row[x] = valueOf(spectrum.stored(x - middle, own));
    });
    return values;
}

float magnitudeOf(std::complex<float> bin) {
    // Squares in double neither overflow nor vanish, and are much faster than std::abs.
    return static_cast<float>(std::sqrt(std::norm(std::complex<double>(bin))));
}

float decibelsOf(std::complex<float> bin) {
    return 20 * std::log10(std::max(magnitudeOf(bin), std::numeric_limits<float>::min()));
}

} // namespace phasor
