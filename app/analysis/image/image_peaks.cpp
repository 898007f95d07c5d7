#include "app/analysis/image/image_peaks.h"

#include "app/analysis/image/summits.h"

namespace phasor {
namespace {

/// Finds a wave between bins by fitting the window's own transform to three bins along one axis.
class LobeFit {
public:
    struct Result {
        double offset = 0; ///< bins
        double gain = 1;   ///< what the middle bin holds of the wave
    };

    LobeFit(const Window& window, int length) {
        if (length < 4)
            return;
        const std::vector<double> samples = window.unitSumSamples(length);
        for (int step = 0; step <= 2 * perBin; ++step) {
            const auto turn = std::polar(1.0, -2 * std::numbers::pi * step / perBin / length);
            std::complex<double> sum;
            for (int n = length - 1; n >= 0; --n)
                sum = sum * turn + samples[n];
            m_lobe.push_back(sum);
        }
    }

    Result operator()(const std::array<std::complex<double>, 3>& bins) const {
        if (m_lobe.empty())
            return {};
        int best = 0;
        for (int step = 1 - perBin; step < perBin; ++step)
            if (score(bins, step) > score(bins, best))
                best = step;
        const double before = score(bins, best - 1);
        const double after = score(bins, best + 1);
        const double bend = before - 2 * score(bins, best) + after;
        const double part = bend < 0 ? std::clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
        const double gain = std::lerp(
            std::abs(lobe(best)), std::abs(lobe(part < 0 ? best - 1 : best + 1)), std::abs(part));
        // A wave is within half a bin of its highest bin, where no window has lost half.
        return {(best + part) / perBin, std::max(gain, 0.5)};
    }

private:
    static constexpr int perBin = 32;

    std::complex<double> lobe(int step) const {
        return step < 0 ? std::conj(m_lobe[-step]) : m_lobe[step];
    }

    /// The energy that a wave `step` away from the middle bin explains.
    double score(const std::array<std::complex<double>, 3>& bins, int step) const {
        std::complex<double> product;
        double energy = 0;
        for (int i = 0; i < 3; ++i) {
            const auto expected = lobe((i - 1) * perBin - step);
            product += bins[i] * std::conj(expected);
            energy += std::norm(expected);
        }
        return std::norm(product) / energy;
    }

    std::vector<std::complex<double>> m_lobe;
};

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
    const LobeFit fitAcross(window, spectrum.width);
    const LobeFit fitDown(window, spectrum.height);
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

} // namespace phasor
