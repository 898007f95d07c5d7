#include "app/measure/image/image_peaks.h"

#include "app/measure/image/lobe_fit.h"
#include "app/measure/image/rasters.h"
#include "app/measure/image/summits.h"
#include "app/steps/waves/local_wave.h"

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

} // namespace

std::vector<ImagePeak> findPeaks(const ImageSpectrum& spectrum, const Window& window) {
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
        const bool isOwnPartner =
            2 * summit.kx % spectrum.width == 0 && 2 * summit.ky % spectrum.height == 0;
        ImagePeak peak{
            (summit.kx + across.offset) / spectrum.width,
            (summit.ky + down.offset) / spectrum.height,
            (isOwnPartner ? 1 : 2) * summit.height / (across.gain * down.gain),
            20 * std::log10(summit.height / std::max(summit.ground, summit.height * 1e-7F))};
        pickPartner(peak, spectrum.width);
        peaks.push_back(peak);
    }
    std::ranges::stable_sort(peaks, std::greater(), &ImagePeak::amplitude);
    return peaks;
}

std::vector<ImagePeak> findPeaks(const Image& image, const SpectrumOptions& options, Job& job) {
    return findPeaks(measureSpectrum(image, options, job), options.window);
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
