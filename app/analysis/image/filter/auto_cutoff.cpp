#include "app/analysis/image/filter/auto_cutoff.h"

#include "app/analysis/image/filter/planes.h"
#include "app/analysis/window.h"
#include "app/data/quantile.h"
#include "gpu/fft.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace phasor {
namespace {

constexpr unsigned largestTile = 256;
constexpr int tilesPerSide = 4;
/// Beyond this frequency, in cycles per pixel, most pictures hold little but noise.
constexpr double noiseFrom = 0.4;

/// Tapered tiles of luma from all over the first page, one after another.
std::vector<float> taperedTiles(const Image& image, int width, int height) {
    const Levels levels = measureLevels(image, {});
    const PlaneMix luma = planeMixes(image, ImageSettings::Colour::Luminance).front();
    const auto taper = [](int length) {
        return length < 4 ? std::vector<double>(length, 1) : Window().samples(length);
    };
    const std::vector<double> across = taper(width);
    const std::vector<double> down = taper(height);
    std::vector<float> tiles;
    std::vector<float> pixels(static_cast<std::size_t>(width) * image.channels);
    std::vector<float> row(width);
    for (int tile = 0; tile < tilesPerSide * tilesPerSide; ++tile) {
        const int left = (image.width - width) * (tile % tilesPerSide) / (tilesPerSide - 1);
        const int top = (image.height - height) * (tile / tilesPerSide) / (tilesPerSide - 1);
        for (int y = 0; y < height; ++y) {
            readPixels(image, 0, left, top + y, width, levels.origin, pixels.data());
            luma.mix(pixels.data(), image.channels, luma.meanOf(levels), row);
            for (int x = 0; x < width; ++x)
                tiles.push_back(
                    isFiniteSample(row[x]) ? static_cast<float>(row[x] * across[x] * down[y]) : 0);
        }
    }
    return tiles;
}

} // namespace

Recipe AutoCutoff::resolve(Recipe recipe, Job& job) {
    for (Filter& filter : recipe.filters) {
        auto* band = std::get_if<Band>(&filter.shape);
        if (band == nullptr || !band->automatic || band->type != Band::Type::LowPass)
            continue;
        if (m_rings.empty())
            measure(job);
        band->high = {cutoffFor(band->rolloff), "/px"};
        band->automatic = false;
    }
    return recipe;
}

void AutoCutoff::measure(Job& job) {
    const std::size_t width = std::bit_floor(std::min<unsigned>(m_image.width, largestTile));
    const std::size_t height = std::bit_floor(std::min<unsigned>(m_image.height, largestTile));
    const auto spectra = gpu::rfft(
        job.device, taperedTiles(m_image, static_cast<int>(width), static_cast<int>(height)),
        {height, width});

    const std::size_t columns = width / 2 + 1;
    const auto ringsPerCycle = static_cast<double>(std::max(width, height));
    std::vector<Ring> rings(std::max(width, height) + 1);
    for (std::size_t i = 0; i < spectra.size(); ++i) {
        const std::size_t y = i / columns % height;
        const double frequency =
            std::hypot(static_cast<double>(i % columns) / static_cast<double>(width),
                       static_cast<double>(std::min(y, height - y)) / static_cast<double>(height));
        Ring& ring = rings[std::lround(frequency * ringsPerCycle)];
        ring.frequency += frequency;
        ring.power += std::norm(std::complex<double>(spectra[i]));
        ring.bins += 1;
    }
    std::erase_if(rings, [](const Ring& ring) { return ring.bins == 0; });
    std::vector<double> outer;
    for (Ring& ring : rings) {
        ring.frequency /= ring.bins;
        ring.power /= ring.bins;
        if (ring.frequency >= noiseFrom)
            outer.push_back(ring.power);
    }
    m_noise = medianOf(std::move(outer));
    m_rings = std::move(rings);
}

// The cut-off with the least expected error: the picture that is lost plus the noise that is kept.
double AutoCutoff::cutoffFor(const Rolloff& rolloff) const {
    constexpr int candidates = 200;
    double best = 1;
    double leastError = INFINITY;
    for (int i = 0; i < candidates; ++i) {
        const double cutoff = 0.75 * std::pow(0.975, i);
        double error = 0;
        for (const Ring& ring : m_rings) {
            const double gain = rolloff.lowPassGain(ring.frequency, cutoff);
            error += ring.bins *
                     ((1 - gain) * (1 - gain) * (ring.power - m_noise) + gain * gain * m_noise);
        }
        if (error < leastError) {
            leastError = error;
            best = cutoff;
        }
    }
    return best;
}

} // namespace phasor
