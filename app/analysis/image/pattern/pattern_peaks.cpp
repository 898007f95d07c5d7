#include "app/analysis/image/pattern/pattern_peaks.h"

#include "app/analysis/image/rasters.h"

namespace phasor {
namespace {

constexpr std::size_t mostPeaks = 100;
/// Fewer cycles than this across the picture are its composition, not a pattern.
constexpr double fewestCycles = 4;

double widerBin(const Magnitudes& magnitudes) {
    return 1.0 / std::min(magnitudes.width(), magnitudes.height());
}

PatternPeak describe(const Magnitudes& magnitudes, const Summit& summit) {
    // Exact for a sinusoid under a Hann window.
    const auto offset = [&](int dx, int dy) {
        const double before = magnitudes.at(summit.kx - dx, summit.ky - dy);
        const double after = magnitudes.at(summit.kx + dx, summit.ky + dy);
        return 2 * (after - before) / (before + 2 * summit.height + after);
    };
    const float base =
        std::max({summit.ground, ridgeLevel(magnitudes, summit), summit.height * 1e-6F});
    return {{(summit.kx + offset(1, 0)) / magnitudes.width(),
             (summit.ky + offset(0, 1)) / magnitudes.height()},
            2.0 * summit.height,
            summit.height / base};
}

double cyclesOf(const PatternPeak& peak, const Magnitudes& magnitudes) {
    return std::hypot(peak.frequency.real() * magnitudes.width(),
                      peak.frequency.imag() * magnitudes.height());
}

/// A quantile of the magnitudes on a circle, or on the arc between two angles.
double levelOnCircle(const Magnitudes& magnitudes, Frequency2d centre, double radius,
                     double fraction, double from = 0, double to = 2 * std::numbers::pi) {
    std::array<float, 128> levels{};
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const double angle = std::lerp(from, to, static_cast<double>(i) / levels.size());
        // Three neighbouring circles give a steadier figure than one.
        const auto point =
            centre + std::polar(radius * (0.85 + 0.15 * static_cast<double>(i % 3)), angle);
        levels[i] = magnitudes.nearest(point.real(), point.imag());
    }
    return quantileOf(levels, fraction);
}

/// How far a peak's sidebands stand above the picture's own spectrum; 0 if it has none. They are
/// there when the pattern's strength follows the picture, or its phase wanders.
double skirtRadius(const Magnitudes& magnitudes, const PatternPeak& peak) {
    const double first = 4 * widerBin(magnitudes);
    const double last = std::min(0.45 * std::abs(peak.frequency), 0.12);
    if (last < 1.5 * first)
        return 0;
    std::vector<double> radii{first};
    while (radii.back() * 1.15 < last)
        radii.push_back(radii.back() * 1.15);
    const auto lowest = [&](double fraction) {
        // Around a pure tone, all that is left is the window's leakage and rounding.
        double level = std::numeric_limits<double>::infinity();
        for (const double radius : radii)
            level = std::min(level, levelOnCircle(magnitudes, peak.frequency, radius, fraction));
        return std::max(level, peak.amplitude * 3e-4);
    };
    const double angle = std::arg(peak.frequency);
    const double elsewhere = levelOnCircle(magnitudes, 0, std::abs(peak.frequency), 0.5,
                                           angle + 0.3, angle + std::numbers::pi - 0.3);
    if (levelOnCircle(magnitudes, peak.frequency, first, 0.5) <
        2.2 * std::max(lowest(0.5), elsewhere))
        return 0;
    // Where the sidebands have the picture's power, the best gain is one half.
    const double edge = 1.5 * lowest(0.75);
    for (const double radius : radii)
        if (levelOnCircle(magnitudes, peak.frequency, radius, 0.75) < edge)
            return radius;
    return radii.back();
}

/// Whether `frequency` is a small whole combination of two of the strongest peaks, or its alias.
bool isHarmonic(Frequency2d frequency, const std::vector<PatternPeak>& peaks, double tolerance) {
    const std::size_t count = std::min<std::size_t>(peaks.size(), 4);
    for (std::size_t a = 0; a < count; ++a)
        for (std::size_t b = a; b < count; ++b)
            for (int i = 1; i <= 4; ++i)
                for (int j = -3; j <= 3; ++j)
                    if (distanceBetween(frequency, 1.0 * i * peaks[a].frequency +
                                                       1.0 * j * peaks[b].frequency) < tolerance)
                        return true;
    return false;
}

bool isCovered(const PatternPeak& peak, const std::vector<PatternPeak>& peaks, double reach) {
    return std::ranges::any_of(peaks, [&](const PatternPeak& other) {
        return distanceBetween(peak.frequency, other.frequency) <
               std::max(0.8 * other.radius, reach);
    });
}

/// It takes one unmistakable peak to call the picture patterned. Fainter ones then follow.
std::vector<PatternPeak> coherentPeaks(const Magnitudes& magnitudes, double contrast) {
    std::vector<PatternPeak> candidates;
    for (const Summit& summit : findSummits(magnitudes, 3.5))
        if (const auto peak = describe(magnitudes, summit);
            cyclesOf(peak, magnitudes) >= fewestCycles)
            candidates.push_back(peak);
    const double chance = chanceRatio(magnitudes);
    const auto isUnmistakable = [&](const PatternPeak& peak) {
        const bool isBold = peak.amplitude > 0.05 * contrast && cyclesOf(peak, magnitudes) > 10;
        return peak.amplitude > 0.015 * contrast && peak.clearance > (isBold ? 1.2 : 1.6) * chance;
    };
    if (std::ranges::none_of(candidates, isUnmistakable))
        return {};

    std::vector<PatternPeak> peaks;
    const double bin = widerBin(magnitudes);
    for (PatternPeak& peak : candidates) {
        if (peaks.size() == mostPeaks || peak.amplitude < 0.003 * contrast)
            break;
        const bool standsAlone = peak.clearance > 0.9 * chance && peak.amplitude > 0.01 * contrast;
        if (isCovered(peak, peaks, 0) ||
            !(standsAlone ||
              (peak.clearance > 3.2 && isHarmonic(peak.frequency, peaks, std::min(bin, 0.004)))))
            continue;
        peak.radius = skirtRadius(magnitudes, peak);
        peaks.push_back(peak);
    }
    return peaks;
}

/// Each bin's median over tiles spread across the picture: what is there in most places.
Magnitudes typicalTile(const std::vector<Raster>& channels, int size, Job& job) {
    const int spareX = channels.front().width - size;
    const int spareY = channels.front().height - size;
    constexpr int across = 6;
    std::vector<Magnitudes> tiles;
    for (int y = 0; y < across; ++y)
        for (int x = 0; x < across; ++x)
            tiles.push_back(magnitudesOf(
                channels, {spareX * x / (across - 1), spareY * y / (across - 1), size, size}, job));
    Raster typical = tiles.front().half();
    std::vector<float> values(tiles.size());
    for (std::size_t bin = 0; bin < typical.values.size(); ++bin) {
        std::ranges::transform(tiles, values.begin(),
                               [bin](const Magnitudes& tile) { return tile.half().values[bin]; });
        typical.values[bin] = quantileOf(values, 0.5);
    }
    return {size, std::move(typical)};
}

/// Adds textures whose phase drifts, such as paper's. They are blurs in the whole picture's
/// spectrum, and peaks only in that of a tile.
void addTextures(const Magnitudes& tile, double contrast, std::vector<PatternPeak>& peaks) {
    constexpr double leastClearance = 3;
    const double bin = widerBin(tile);
    for (const Summit& summit : findSummits(tile, leastClearance)) {
        PatternPeak peak = describe(tile, summit);
        if (peak.clearance < leastClearance || peak.amplitude < 0.02 * contrast ||
            cyclesOf(peak, tile) < fewestCycles || isCovered(peak, peaks, 2 * bin) ||
            peaks.size() == mostPeaks)
            continue;
        peak.radius =
            std::max(skirtRadius(tile, peak), std::min(2.5 * bin, 0.35 * std::abs(peak.frequency)));
        peaks.push_back(peak);
    }
}

} // namespace

double distanceBetween(Frequency2d a, Frequency2d b) {
    const auto wrapped = [](Frequency2d step) {
        return std::hypot(std::remainder(step.real(), 1), std::remainder(step.imag(), 1));
    };
    return std::min(wrapped(a - b), wrapped(a + b));
}

Magnitudes magnitudesOf(const std::vector<Raster>& channels, const QRect& area, Job& job) {
    const auto spectrumOf = [&](const Raster& channel) {
        return measureSpectrum(croppedRaster(channel, area), Window(), Detrend::Mean, job);
    };
    Magnitudes magnitudes(spectrumOf(channels.front()));
    for (int channel = 1; channel < std::ssize(channels); ++channel)
        magnitudes.addChannel(spectrumOf(channels[channel]), channel + 1);
    return magnitudes;
}

std::vector<PatternPeak> findPatternPeaks(const std::vector<Raster>& channels,
                                          const Magnitudes& magnitudes, double contrast, Job& job) {
    std::vector<PatternPeak> peaks = coherentPeaks(magnitudes, contrast);
    for (const int size : {512, 128})
        if (3 * size <= std::min(magnitudes.width(), magnitudes.height()))
            addTextures(typicalTile(channels, size, job), contrast, peaks);
    return peaks;
}

} // namespace phasor
