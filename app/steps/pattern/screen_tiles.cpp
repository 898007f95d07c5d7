#include "app/steps/pattern/screen_tiles.h"

#include "app/measure/image/rasters.h"
#include "app/steps/pattern/thresholds.h"
#include "gpu/device.h"

namespace phasor {
namespace {

constexpr double periodsInTile = 6;

struct Sighting {
    Frequency2d frequency;
    int count = 1;
};

/// Calls `look` from several threads, with the spectrum of each tile of a grid and its number.
void forEachTile(const Raster& page, int size, int step, QSize grid, const Job& job,
                 const std::function<void(const Magnitudes&, int index)>& look) {
    parallelFor(
        static_cast<std::size_t>(grid.width()) * grid.height(), 16, [&](int begin, int end) {
            gpu::Device cpu({.engine = gpu::Engine::Cpu, .context = gpu::ContextSource::Egl});
            Job own(cpu);
            for (int index = begin; index < end; ++index) {
                job.checkCancelled();
                const QRect area(index % grid.width() * step, index / grid.width() * step, size,
                                 size);
                look(Magnitudes(
                         measureSpectrum(croppedRaster(page, area), Window(), Detrend::Mean, own)),
                     index);
            }
        });
}

/// The lesser clearance of a square lattice's two peaks; 0 unless they are alike, and visible.
double latticeClearance(const Magnitudes& tile, Frequency2d frequency, double contrast) {
    const Frequency2d partner = frequency * Frequency2d(0, 1);
    const double a = tile.nearest(frequency.real(), frequency.imag());
    const double b = tile.nearest(partner.real(), partner.imag());
    if (std::min(a, b) < std::max(0.25 * std::max(a, b), threshold::invisible * contrast / 2))
        return 0;
    return std::min(a / levelBeneath(tile, frequency), b / levelBeneath(tile, partner));
}

/// One of the two frequencies of the screen that a tile shows, if any.
std::optional<Frequency2d> screenIn(const Magnitudes& tile, double contrast) {
    const int size = tile.width();
    int tried = 0;
    for (const Summit& summit : findSummits(tile, 4)) {
        const Frequency2d frequency = Frequency2d(summit.kx, summit.ky) / (1.0 * size);
        if (std::abs(frequency) * size < periodsInTile)
            continue;
        if (++tried > 4)
            break;
        // Lines of text and the stems of letters have their peaks on the axes.
        const bool isOnAxis = std::min(std::abs(summit.kx), std::abs(summit.ky)) <= 1;
        if (latticeClearance(tile, frequency, contrast) >=
            threshold::screenInTile * (isOnAxis ? 2 : 1))
            return frequency;
    }
    return std::nullopt;
}

/// One of each screen's two frequencies, for the screens that several tiles show.
std::vector<Frequency2d> screensSeenIn(const Raster& page, double contrast, Job& job) {
    constexpr double mostTiles = 1200;
    const int size = std::min(page.width, page.height) >= 1200 ? 128 : 64;
    const int step =
        std::max(size * 3 / 4, static_cast<int>(std::sqrt(page.width / mostTiles * page.height)));
    const QSize grid((page.width - size + step) / step, (page.height - size + step) / step);
    if (grid.isEmpty())
        return {};
    std::vector<std::optional<Frequency2d>> seen(static_cast<std::size_t>(grid.width()) *
                                                 grid.height());
    forEachTile(page, size, step, grid, job,
                [&](const Magnitudes& tile, int index) { seen[index] = screenIn(tile, contrast); });
    std::vector<Sighting> sightings;
    for (const std::optional<Frequency2d>& frequency : seen) {
        if (!frequency)
            continue;
        const auto known = std::ranges::find_if(sightings, [&](const Sighting& one) {
            return std::min(distanceBetween(one.frequency, *frequency),
                            distanceBetween(one.frequency, *frequency * Frequency2d(0, 1))) <
                   1.5 / size;
        });
        if (known == sightings.end())
            sightings.push_back({*frequency});
        else
            ++known->count;
    }
    std::ranges::stable_sort(sightings, std::greater(), &Sighting::count);
    std::vector<Frequency2d> screens;
    for (const Sighting& one : sightings)
        if (one.count >= 3 && screens.size() < 16)
            screens.push_back(one.frequency);
    return screens;
}

} // namespace

ScreenTiles screenTilesOf(const Raster& page, double contrast, Job& job) {
    const std::vector<Frequency2d> screens = screensSeenIn(page, contrast, job);
    if (screens.empty())
        return {};
    const double lowest =
        std::abs(std::ranges::min(screens, {}, [](Frequency2d f) { return std::abs(f); }));
    const int size = std::min(static_cast<int>(std::bit_ceil(
                                  static_cast<unsigned>(std::max(periodsInTile / lowest, 32.0)))),
                              std::min(page.width, page.height));
    ScreenTiles tiles{size / 2};
    const QSize grid(page.width / tiles.step - 1, page.height / tiles.step - 1);
    tiles.frequency.setZero(grid.height(), grid.width());
    forEachTile(page, size, tiles.step, grid, job, [&](const Magnitudes& tile, int index) {
        const auto shown = std::ranges::find_if(screens, [&](Frequency2d screen) {
            return latticeClearance(tile, screen, contrast) > threshold::knownInTile;
        });
        if (shown != screens.end())
            tiles.frequency(index / grid.width(), index % grid.width()) =
                static_cast<float>(std::abs(*shown));
    });
    return tiles;
}

} // namespace phasor
