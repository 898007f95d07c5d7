#include "app/steps/mask/image/image_cutoff.h"

#include "app/data/quantile.h"
#include "app/measure/window.h"
#include "app/steps/mask/image/planes.h"
#include "gpu/fft.h"

#include <algorithm>
#include <bit>

namespace phasor {
namespace {

constexpr unsigned largestTile = 256;
constexpr int tilesPerSide = 4;
/// Beyond this frequency, in cycles per pixel, most pictures hold little but noise.
constexpr double noiseFrom = 0.4;

/// Tiles of luma from all over the image and its pages, one below another.
Raster sampledTiles(const Image& image, int width, int height) {
    constexpr int count = tilesPerSide * tilesPerSide;
    const PlaneMix luma = planeMixes(image, ImageSettings::Colour::Luminance).front();
    Raster tiles(width, height * count);
    Levels levels;
    for (int tile = 0, measured = -1; tile < count; ++tile) {
        const int page = image.pages * tile / count;
        if (std::exchange(measured, page) != page)
            levels = measureLevels(image, {page});
        const int left = (image.width - width) * (tile % tilesPerSide) / (tilesPerSide - 1);
        const int top = (image.height - height) * (tile / tilesPerSide) / (tilesPerSide - 1);
        for (int y = 0; y < height; ++y)
            readPlaneRow(image, levels, luma, page, left, top + y,
                         {tiles.row(tile * height + y), static_cast<std::size_t>(width)});
    }
    return tiles;
}

/// The most white noise that the calmest blocks leave room for, by their second differences.
double calmestVariance(const Raster& tiles) {
    constexpr int side = 16;
    constexpr double maskEnergy = 36;
    constexpr double calmShare = 0.02; // in pure noise, such blocks have 0.68 of its variance
    std::vector<double> variances;
    for (int top = 0; top + side <= tiles.height; top += side)
        for (int left = 0; left + side <= tiles.width; left += side) {
            const Floats block = tiles.array().block(top, left, side, side);
            const Floats bend = block.leftCols(side - 2) - 2 * block.middleCols(1, side - 2) +
                                block.rightCols(side - 2);
            const double sum = (bend.topRows(side - 2) - 2 * bend.middleRows(1, side - 2) +
                                bend.bottomRows(side - 2))
                                   .cast<double>()
                                   .square()
                                   .sum();
            // An even block is a clipped area or a border.
            if (sum > 0)
                variances.push_back(sum / (maskEnergy * (side - 2) * (side - 2)));
        }
    return quantileOf(variances, calmShare) / 0.68;
}

/// Tapers each tile, and returns the power that white noise of variance 1 then has in a bin.
double taperTiles(Raster& tiles, int height) {
    const auto taper = [](int length) {
        return length < 4 ? std::vector<double>(length, 1) : Window().samples(length);
    };
    const std::vector<double> across = taper(tiles.width);
    const std::vector<double> down = taper(height);
    const Eigen::ArrayXXd weights = arrayOf(down).matrix() * arrayOf(across).matrix().transpose();
    tiles.array() *= weights.cast<float>().replicate(tiles.height / height, 1);
    return weights.square().sum();
}

} // namespace

Recipe AutoCutoff::resolve(Recipe recipe, Job& job) {
    for (Step& step : recipe.steps) {
        auto* band = step.as<Band>();
        if (band == nullptr || !band->automatic || band->type != Band::Type::LowPass)
            continue;
        if (m_rings.empty())
            measure(job);
        const std::optional<double> cutoff = cutoffFor(band->rolloff);
        if (!cutoff && step.enabled)
            job.warn("the automatic low-pass left the picture alone, as no cut-off would take more "
                     "noise than detail");
        step.enabled &= cutoff.has_value();
        band->high = {cutoff.value_or(1), "/px"};
    }
    return recipe;
}

void AutoCutoff::measure(Job& job) {
    const std::size_t width = std::bit_floor(std::min<unsigned>(m_image.width, largestTile));
    const std::size_t height = std::bit_floor(std::min<unsigned>(m_image.height, largestTile));
    Raster tiles = sampledTiles(m_image, static_cast<int>(width), static_cast<int>(height));
    const double calmest = calmestVariance(tiles);
    const double energy = taperTiles(tiles, static_cast<int>(height));
    const auto spectra = gpu::rfft(job.device, tiles.values, {height, width});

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
    // Fine texture fills the outer rings too, but unlike noise it leaves some places calm.
    m_noise = std::min(medianOf(std::move(outer)), calmest * energy);
    m_rings = std::move(rings);
}

// The cut-off with the least expected error: the picture that is lost plus the noise that is kept.
std::optional<double> AutoCutoff::cutoffFor(const Rolloff& rolloff) const {
    constexpr int candidates = 200;
    const auto benefit = [&](double cutoff, double noise) {
        double sum = 0;
        for (const Ring& ring : m_rings) {
            const double taken = 1 - rolloff.lowPassGain(ring.frequency, cutoff);
            sum += ring.bins * taken * (2 * noise - taken * ring.power);
        }
        return sum;
    };
    double best = 0;
    double mostBenefit = -INFINITY;
    for (int i = 0; i < candidates; ++i) {
        const double cutoff = 0.75 * std::pow(0.975, i);
        if (const double own = benefit(cutoff, m_noise); own > mostBenefit) {
            mostBenefit = own;
            best = cutoff;
        }
    }
    // It has to do good even if much of what was taken for noise is detail.
    constexpr double surelyNoise = 0.55;
    return benefit(best, surelyNoise * m_noise) > 0 ? std::optional(best) : std::nullopt;
}

} // namespace phasor
