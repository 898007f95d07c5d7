#include "app/analysis/image/patterns.h"

#include "app/analysis/image/pattern/pattern_peaks.h"
#include "app/analysis/image/pattern/stripes.h"
#include "app/analysis/image/rasters.h"
#include "app/analysis/image/wave_fit.h"

namespace phasor {
namespace {

constexpr int trialVariation = 6;

double contrastOf(const std::vector<Raster>& channels) {
    double variance = 0;
    for (const Raster& channel : channels) {
        const auto count = static_cast<double>(channel.values.size());
        const double mean =
            std::accumulate(channel.values.begin(), channel.values.end(), 0.0) / count;
        for (const float value : channel.values)
            variance += (value - mean) * (value - mean) / count;
    }
    return std::sqrt(variance / static_cast<double>(channels.size()));
}

/// Grows with the share of pixels that differ from their neighbours, more than with how much.
double unevenness(const Raster& picture) {
    double sum = 0;
    for (int y = 0; y + 2 < picture.height; y += picture.height / 512 | 1)
        for (int x = 0; x + 2 < picture.width; ++x)
            sum += std::sqrt(std::abs(picture.row(y)[x + 2] - picture.row(y)[x]) +
                             std::abs(picture.row(y + 2)[x] - picture.row(y)[x]));
    return sum;
}

/// Lines of text and rows of things make peaks too. Subtracting such a wave prints ripples on the
/// even areas between them, where subtracting a pattern smooths them.
bool isSubjectMatter(const PatternPeak& peak, const Raster& picture) {
    if (std::abs(peak.frequency) > 0.1 || peak.clearance > 40)
        return false;
    Raster trial = picture;
    WaveFit fit(peak.frequency.real(), peak.frequency.imag(), 1);
    fit.fit(trial.plane());
    fit.subtract(trial.plane());
    return unevenness(trial) > unevenness(picture);
}

/// A sharp peak on its way to becoming a Sinusoid, fitted in the channel that shows it best.
struct TrialWave {
    TrialWave(Frequency2d start, std::vector<Raster>& channels) : frequency(start) {
        double strongest = -1;
        for (Raster& channel : channels) {
            const LocalWave whole(channel.plane(), start.real(), start.imag(), 1);
            if (const double amplitude = std::abs(whole.amplitudes.front()); amplitude > strongest)
                std::tie(strongest, plane) = std::pair(amplitude, channel.plane());
        }
        fit.fit(plane);
        fit.subtract(plane);
    }

    /// To be called once the other waves are out of the picture.
    Sinusoid settle() {
        fit.fit(plane);
        const auto error = fit.frequencyError();
        if (std::abs(error) < 0.5)
            frequency += Frequency2d(error.real() / plane.width, error.imag() / plane.height);
        fit.subtract(plane, 0);
        fit = WaveFit(frequency.real(), frequency.imag(), trialVariation);
        fit.fit(plane);
        fit.subtract(plane);
        return {cyclesPerPixel(frequency.real()), cyclesPerPixel(frequency.imag()),
                fit.neededDegree()};
    }

    Frequency2d frequency;
    Plane plane;
    WaveFit fit{frequency.real(), frequency.imag(), trialVariation};
};

Spot notchFor(const PatternPeak& peak, const ImageInfo& image) {
    const double radius = std::max(peak.radius, 2.5 / std::min(image.width, image.height));
    return {.fx = cyclesPerPixel(peak.frequency.real()),
            .fy = cyclesPerPixel(peak.frequency.imag()),
            .radius = {std::ceil(radius * 1e4) / 1e4, "/px"}};
}

} // namespace

Frequency cyclesPerPixel(double value) {
    return {std::round(value * 1e7) / 1e7 + 0.0, "/px"};
}

std::vector<Filter> findPatterns(const Image& image, Job& job, int page) {
    std::vector<Raster> channels;
    for (int channel = 0; channel < image.colourChannels(); ++channel)
        channels.push_back(channelRaster(image, page, channel, job));
    const double contrast = contrastOf(channels);
    const QRect whole(0, 0, image.width, image.height);
    const Magnitudes magnitudes = magnitudesOf(channels, whole, job);
    job.report(0.3);
    std::vector<PatternPeak> peaks = findPatternPeaks(channels, magnitudes, contrast, job);
    const Raster& middle = channels[channels.size() / 2];
    if (!peaks.empty() && isSubjectMatter(peaks.front(), middle)) {
        const Frequency2d spacing = peaks.front().frequency;
        std::erase_if(peaks, [spacing](const PatternPeak& peak) {
            return std::abs(std::sin(std::arg(peak.frequency / spacing))) < 0.05 ||
                   (std::abs(peak.frequency) < 0.1 && peak.clearance < 20);
        });
    }
    job.report(0.5);

    // Each wave costs passes over the picture whenever it is applied; a notch costs nothing.
    const auto mostWaves =
        std::clamp<std::size_t>(400'000'000 / (image.pixelsPerPage() * channels.size()), 6, 100);
    std::vector<TrialWave> waves;
    std::vector<Filter> notches;
    for (const PatternPeak& peak : peaks) {
        job.checkCancelled();
        if (peak.radius == 0 && waves.size() < mostWaves)
            waves.emplace_back(peak.frequency, channels);
        else
            notches.push_back({notchFor(peak, image)});
    }
    job.report(0.7);
    std::vector<Filter> filters;
    for (TrialWave& wave : waves) {
        job.checkCancelled();
        filters.push_back({wave.settle()});
    }
    filters.insert(filters.end(), notches.begin(), notches.end());
    job.report(0.9);
    // What is still in the picture of a periodic pattern would pass for stripes.
    if (notches.empty() && (waves.empty() || channels.size() == 1))
        if (const auto stripes = findStripes(middle, magnitudes, contrast))
            filters.push_back(*stripes);
    return filters;
}

} // namespace phasor
