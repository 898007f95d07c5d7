#include "app/measure/image/image_peaks.h"

#include "app/measure/image/lobe_fit.h"
#include "app/measure/image/profiles.h"
#include "app/measure/image/rasters.h"
#include "app/measure/image/summits.h"
#include "app/steps/waves/local_wave.h"
#include "gpu/transform.h"

namespace phasor {
namespace {

/// Wraps into the Nyquist square and picks the partner in the right half.
void pickPartner(ImagePeak& peak, int width) {
    peak.fx = std::remainder(peak.fx, 1);
    peak.fy = std::remainder(peak.fy, 1);
    const bool onAxis = std::abs(peak.fx) * width < 0.05;
    if (onAxis ? peak.fy < 0 : peak.fx < 0) {
        peak.fx = 0 - peak.fx;
        peak.fy = 0 - peak.fy;
    }
}

std::vector<ImagePeak> sharpPeaksOf(const ImageSpectrum& spectrum, const Window& window) {
    constexpr double leastAboveRidge = 3;
    const Magnitudes magnitudes(spectrum);
    const LobeFit fitAcross(window, spectrum.width, spectrum.width);
    const LobeFit fitDown(window, spectrum.height, spectrum.height);
    std::vector<ImagePeak> peaks;
    for (const Summit& summit : findSummits(magnitudes, chanceRatio(magnitudes))) {
        if (summit.height < leastAboveRidge * ridgeLevel(magnitudes, summit))
            continue;
        const auto bin = [&](int dx, int dy) {
            return std::complex<double>(spectrum.at(summit.kx + dx, summit.ky + dy));
        };
        const auto across = fitAcross({bin(-1, 0), bin(0, 0), bin(1, 0)});
        const auto down = fitDown({bin(0, -1), bin(0, 0), bin(0, 1)});
        // On an odd side, the highest frequency lies midway between two bins.
        const auto isOwnMirror = [](double bin, int count) {
            return std::abs(std::remainder(2 * bin, count)) < 0.2;
        };
        const bool isOwnPartner = (2 * summit.kx % spectrum.width == 0 ||
                                   isOwnMirror(summit.kx + across.offset, spectrum.width)) &&
                                  (2 * summit.ky % spectrum.height == 0 ||
                                   isOwnMirror(summit.ky + down.offset, spectrum.height));
        ImagePeak peak{
            (summit.kx + across.offset) / spectrum.width,
            (summit.ky + down.offset) / spectrum.height,
            (isOwnPartner ? 1 : 2) * summit.height / (across.gain * down.gain),
            20 * std::log10(summit.height / std::max(summit.ground, summit.height * 1e-7F))};
        pickPartner(peak, spectrum.width);
        peaks.push_back(peak);
    }
    return peaks;
}

/// A small crystal's spots drown in the whole picture's spectrum, and stand out in that of a part.
void addLocalPeaks(const Raster& picture, std::vector<ImagePeak>& peaks, Job& job) {
    constexpr int leastTile = 128;
    constexpr double leastProminence = 16; // dB; above chance in all the tiles together
    constexpr double fewestCycles = 8;
    const int side = std::min(picture.width, picture.height);
    for (int share = 2; share <= 8 && side / share >= leastTile; share *= 2) {
        const auto size = static_cast<int>(gpu::fastLength(side / share));
        const auto placesAlong = [&](int length) {
            const double step = size * (picture.values.size() > 5'000'000 ? 0.8 : 0.5);
            return Eigen::ArrayXd::LinSpaced(1 + std::lround((length - size) / step), 0,
                                             length - size)
                .cast<int>()
                .eval();
        };
        std::vector<ImagePeak> local;
        for (const int y : placesAlong(picture.height))
            for (const int x : placesAlong(picture.width)) {
                job.checkCancelled();
                const auto tile = measureSpectrum(croppedRaster(picture, {x, y, size, size}),
                                                  Window(), Detrend::Mean, job);
                std::ranges::copy_if(sharpPeaksOf(tile, Window()), std::back_inserter(local),
                                     [&](const ImagePeak& peak) {
                                         return peak.prominence > leastProminence &&
                                                std::hypot(peak.fx, peak.fy) * size > fewestCycles;
                                     });
            }
        std::ranges::stable_sort(local, std::greater(), &ImagePeak::amplitude);
        for (ImagePeak peak : local) {
            // As a mean over the picture, like the others. A Hann window spans a quarter of its
            // tile.
            peak.amplitude *= size / 4.0 * size / static_cast<double>(picture.values.size());
            const auto isSame = [&](const ImagePeak& other) {
                return std::min(std::hypot(other.fx - peak.fx, other.fy - peak.fy),
                                std::hypot(other.fx + peak.fx, other.fy + peak.fy)) < 2.5 / size;
            };
            // Noise splits a broad spot into several summits, none as clear as this.
            const auto isPiece = [&](const ImagePeak& other) {
                return isSame(other) && other.prominence < leastProminence;
            };
            for (const ImagePeak& other : peaks)
                peak.amplitude =
                    isPiece(other) ? std::max(peak.amplitude, other.amplitude) : peak.amplitude;
            std::erase_if(peaks, isPiece);
            if (std::ranges::none_of(peaks, isSame))
                peaks.push_back(peak);
        }
    }
}

} // namespace

std::vector<ImagePeak> findPeaks(const Image& image, const SpectrumOptions& options, Job& job) {
    const Raster luma = lumaRaster(image, options.page, job);
    std::vector<ImagePeak> peaks =
        sharpPeaksOf(measureSpectrum(luma, options.window, options.detrend, job), options.window);
    addLocalPeaks(luma, peaks, job);
    std::ranges::stable_sort(peaks, std::greater(), &ImagePeak::amplitude);
    return peaks;
}

double degreesBetween(const ImagePeak& a, const ImagePeak& b, const ImageInfo& image) {
    const PixelSize pixel = image.pixelSize.value_or(PixelSize());
    return std::abs(std::remainder(directionDegrees(a.fx / pixel.x, a.fy / pixel.y) -
                                       directionDegrees(b.fx / pixel.x, b.fy / pixel.y),
                                   180));
}

Raster peakMap(const Image& image, int page, double fx, double fy, Progress& progress) {
    Raster luma = lumaRaster(image, page, progress);
    const LocalWave wave(luma.plane(), fx, fy, 47);
    const int columns = wave.across.count();
    const int rows = wave.down.count();
    // The cells' middles lie on the corners of the map's pixels.
    Raster map(columns + 1, rows + 1);
    for (int y = 0; y <= rows; ++y)
        for (int x = 0; x <= columns; ++x)
            for (const int row : {std::max(y - 1, 0), std::min(y, rows - 1)})
                for (const int column : {std::max(x - 1, 0), std::min(x, columns - 1)})
                    map.row(y)[x] +=
                        static_cast<float>(std::abs(wave.amplitudes[row * columns + column]) / 4);
    return map;
}

} // namespace phasor
