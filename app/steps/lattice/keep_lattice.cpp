#include "app/steps/lattice/keep_lattice.h"

#include "app/measure/image/image_peaks.h"
#include "app/measure/image/neighbourhoods.h"
#include "app/measure/image/rasters.h"
#include "app/measure/image/spectrum.h"

#include <numbers>

namespace phasor {
namespace {

/// The spectrum without the streaks that the steps between opposite edges put along its axes, which
/// would pass for a lattice. This is Moisan's periodic component.
ImageSpectrum periodicSpectrum(const Raster& picture, Job& job) {
    Raster steps(picture.width, picture.height);
    const auto in = picture.array();
    // Smoothed, so that a lattice that runs up to the edges keeps its strength there.
    const Floats down = meanAcross(in.bottomRows(1) - in.topRows(1), 16);
    const Floats across = meanAcross((in.rightCols(1) - in.leftCols(1)).transpose(), 16);
    steps.array().topRows(1) += down;
    steps.array().bottomRows(1) -= down;
    steps.array().leftCols(1) += across.transpose();
    steps.array().rightCols(1) -= across.transpose();

    ImageSpectrum spectrum{picture.width, picture.height, halfSpectrum(picture, job)};
    const auto smooth = halfSpectrum(steps, job);
    const auto bend = [](int bin, int count) {
        return 4 * std::pow(std::sin(std::numbers::pi * bin / count), 2);
    };
    for (std::size_t i = 1; i < smooth.size(); ++i) {
        const auto [y, x] = std::div(static_cast<int>(i), spectrum.halfWidth());
        spectrum.half[i] +=
            smooth[i] / static_cast<float>(bend(x, picture.width) + bend(y, picture.height));
    }
    return spectrum;
}

/// Of each stored bin, over about ten independent ones, in units of the highest.
Floats smoothedPower(const ImageSpectrum& spectrum) {
    constexpr int reach = 2;
    const float unit =
        std::max(arrayOf(spectrum.half).tail(spectrum.half.size() - 1).abs().maxCoeff(),
                 std::numeric_limits<float>::min());
    Floats power(spectrum.height + 2 * reach, spectrum.halfWidth() + 2 * reach);
    parallelForEach(power.rows(), 64, [&](int y) {
        for (int x = 0; x < power.cols(); ++x)
            power(y, x) = x == reach && (y - reach) % spectrum.height == 0
                              ? 0
                              : std::norm(spectrum.at(x - reach, y - reach) / unit);
    });
    return boxMean(boxMean(power, 1), 1).block(reach, reach, spectrum.height, spectrum.halfWidth());
}

Raster latticeOf(const Raster& picture, double pixelShape, double threshold, Job& job) {
    ImageSpectrum spectrum = periodicSpectrum(picture, job);
    const Floats power = smoothedPower(spectrum);
    const double side = std::min<double>(picture.width, picture.height * pixelShape);
    const auto ringOf = [&](std::size_t bin) {
        const auto [y, x] = std::div(static_cast<int>(bin), spectrum.halfWidth());
        return static_cast<std::size_t>(
            side * std::hypot(1.0 * x / picture.width,
                              spectrum.rowBin(y) / (picture.height * pixelShape)));
    };
    std::vector<std::vector<float>> rings;
    for (std::size_t bin = 0; bin < spectrum.half.size(); ++bin) {
        rings.resize(std::max(rings.size(), ringOf(bin) + 1));
        rings[ringOf(bin)].push_back(power.data()[bin]);
    }
    std::vector<float> background(rings.size());
    std::ranges::transform(rings, background.begin(), medianOf<float>);
    for (std::size_t bin = 1; bin < spectrum.half.size(); ++bin)
        spectrum.half[bin] *= static_cast<float>(
            std::max(0.0, 1 - threshold * background[ringOf(bin)] / (power.data()[bin] + 1e-30)));
    Raster lattice = fromHalfSpectrum(spectrum.half, picture.width, picture.height, job);
    lattice.origin = picture.origin;
    return lattice;
}

Image latticeOf(const Image& image, double threshold, Job& job) {
    const double pixelShape = image.pixelSize ? image.pixelSize->y / image.pixelSize->x : 1;
    bool hasSpots = false;
    return mappedChannels(image, job, [&](int page, int channel, Job& own) {
        Raster picture = channelRaster(image, page, channel, own);
        if (channel == 0)
            hasSpots = !findPeaks(image, {.page = page}, own).empty();
        if (hasSpots)
            return latticeOf(picture, pixelShape, threshold, own);
        own.warn("Keep Lattice found no spots in the spectrum, and changed nothing");
        return picture;
    });
}

} // namespace

Image KeepLattice::run(const Image& image, const StepContext& /*context*/, Job& job) const {
    return insideFrame(image,
                       [&](const Image& inside) { return latticeOf(inside, threshold, job); });
}

} // namespace phasor
