#include "app/measure/signal/noise_floor.h"

#include "app/data/quantile.h"
#include "app/measure/signal/noise_survey.h"

#include <bit>
#include <numbers>

// Noise is as strong in frames of every length, whereas tones, clicks and chirps leave gaps in
// some. So the lowest level that any length shows bounds it, and a bound counts as noise only
// where many tiles gather at it.
namespace phasor {
namespace {

constexpr std::size_t shortestNoiseFrame = 16;
constexpr std::size_t longestDenoiseFrame = 4096;
constexpr std::size_t fewestNoiseSamples = 48;
constexpr std::size_t fewestForColour = 4096;
/// How far apart the levels of tiles of one noise may lie.
constexpr double tileSpread = 2;

struct SurveyedBand : NoiseFloor::Band {
    double bound = INFINITY;     ///< the lowest level at any frame length
    double gathering = INFINITY; ///< the lowest at which many random tiles gather
    double mean = 0;
    double highest = 0; ///< the mean of its strongest tile

    double width() const { return high - low; }
    bool showsNoise() const { return bound > 0 && gathering < tileSpread * bound; }
};

/// Thirds of an octave, or wider where those would hold less than a tile.
std::vector<SurveyedBand> emptyBands(std::size_t samples, std::size_t cells) {
    const double narrowest =
        std::max(static_cast<double>(cells) / static_cast<double>(samples), 1e-3);
    std::vector<SurveyedBand> bands;
    for (double high = 0.5; high > 0; high = bands.back().low) {
        const double low = high - std::max(0.2 * high, narrowest);
        bands.push_back({{low < narrowest ? 0 : low, high}});
    }
    return bands;
}

void addSurvey(SurveyedBand& band, std::vector<PowerSurvey::Tile> tiles) {
    constexpr double leastGathered = 0.25;
    if (tiles.empty())
        return;
    std::ranges::sort(tiles, {}, &PowerSurvey::Tile::level);
    const auto lowest = tiles.begin() + std::ssize(tiles) / 10;
    const auto end = std::find_if(lowest, tiles.end(), [&](const PowerSurvey::Tile& tile) {
        return tile.level > tileSpread * lowest->level;
    });
    const double level = tiles[(end - tiles.begin() - 1) / 2].level;
    band.bound = std::min(band.bound, level);
    const auto count = static_cast<double>(tiles.size());
    if (static_cast<double>(
            std::count_if(tiles.begin(), end, std::mem_fn(&PowerSurvey::Tile::isRandom))) >=
        leastGathered * count)
        band.gathering = std::min(band.gathering, level);
    band.mean = 0;
    for (const PowerSurvey::Tile& tile : tiles) {
        band.mean += tile.mean / count;
        band.highest = std::max(band.highest, tile.mean);
    }
}

/// The most that noise can add to the mean square of the steps from one sample to the next, given
/// the calmest of them. This clears a logic signal, whose spectrum is as broad and random as noise.
double boundFromSteps(const Channel& channel, const std::vector<Stretch>& stretches) {
    const Trace trace(channel);
    std::vector<double> squares;
    double finest = INFINITY;
    double coarsest = 0;
    for (const Stretch stretch : stretches)
        for (std::size_t i = stretch.begin + 1; i < stretch.end; i += (trace.size() >> 16) | 1) {
            const double square = std::pow(trace.at(i) - trace.at(i - 1), 2);
            squares.push_back(square);
            finest = square > 0 ? std::min(finest, square) : finest;
            coarsest = std::max(coarsest, std::pow(trace.at(i) - trace.at(stretch.begin), 2));
        }
    // 30% of the squares of Gaussian values lie below 0.148 of their mean.
    const double bound = trace.parts() * quantileOf(squares, 0.3) / 0.148;
    // Rounding to many levels hides noise of up to one of them.
    return coarsest > 16 * finest ? std::max(bound, 2 * finest) : bound;
}

/// Lowers the noise to what the steps allow, and by what chance may have added in a short record.
void temper(std::vector<SurveyedBand>& bands, double stepBound, std::size_t samples) {
    double steps = 0;
    for (const SurveyedBand& band : bands)
        steps += 8 * band.width() * band.variance *
                 std::pow(std::sin(std::numbers::pi * (band.low + band.high) / 2), 2);
    const double factor = (steps > stepBound ? stepBound / steps : 1) /
                          (1 + 8 / std::sqrt(static_cast<double>(samples)));
    for (SurveyedBand& band : bands)
        band.variance *= factor;
}

/// The lowest level that noise has over a good part of the spectrum.
struct Plateau {
    double level = 0;
    double width = 0; ///< of the 0.5 up to Nyquist
};

Plateau lowestPlateau(const std::vector<SurveyedBand>& bands, std::size_t samples) {
    // In a long record, tight enough that the top of a 1/f spectrum is no plateau.
    const double tolerance = 1.08 + 14 / std::sqrt(static_cast<double>(samples));
    const double narrowest = samples < fewestForColour ? 0.08 : 0.15;
    std::vector<SurveyedBand> seen;
    std::ranges::copy_if(bands, std::back_inserter(seen), &SurveyedBand::showsNoise);
    std::ranges::sort(seen, {}, &SurveyedBand::bound);
    for (auto lowest = seen.begin(); lowest != seen.end(); ++lowest) {
        double width = 0;
        double sum = 0;
        for (auto band = lowest; band != seen.end() && band->bound < tolerance * lowest->bound;
             ++band) {
            width += band->width();
            sum += band->width() * band->bound;
        }
        if (width >= narrowest)
            return {sum / width, width};
    }
    return {};
}

/// Sets each band's variance to what it shows, and returns whether that is to be believed. Coloured
/// noise has to lie under a foreground that outweighs it: by itself it is as likely the subject, as
/// the weather or a brain's activity is.
bool followColour(std::vector<SurveyedBand>& bands) {
    double seenWidth = 0;
    double background = 0;
    double total = 0;
    double lastSeen = 0;
    double highest = 0;
    int humped = 0;
    for (SurveyedBand& band : bands) {
        // Noise may end at a cliff near Nyquist. Lower down, so steep a rise is a signal's.
        const double steepest = band.high > 0.2 ? INFINITY : 1.6 * lastSeen;
        // The lowest band is left out, as a drift would pass for a foreground there.
        if (band.showsNoise() && band.low > 0) {
            lastSeen = std::min(band.bound, steepest);
            seenWidth += band.width();
            highest = std::max(highest, lastSeen);
            const bool fallsAgain = band.low > 0.01 && band.bound < highest / 6;
            humped += band.bound > 3 * lastSeen || fallsAgain ? 1 : 0;
        }
        band.variance = std::min(band.bound, lastSeen);
        background += band.low > 0 ? band.bound * band.width() : 0;
        total += band.low > 0 ? band.mean * band.width() : 0;
    }
    // Under a random hump, such as a shaken structure's, what looks like noise is its skirt.
    return seenWidth > 0.25 && total > 1.6 * background && humped < 2;
}

/// Sets each band's variance.
void settleVariances(std::vector<SurveyedBand>& bands, std::size_t samples) {
    Plateau white = lowestPlateau(bands, samples);
    // Over a deeper floor, a plateau is either a crowd of tones or noise that has been
    // band-limited.
    for (const SurveyedBand& band : bands)
        if (band.showsNoise() && band.width() > 0.04 && band.bound < white.level / 4)
            white = {band.bound, band.width()};
    const bool coloured = samples >= fewestForColour && white.width < 0.25 && followColour(bands);
    for (SurveyedBand& band : bands)
        if (!coloured)
            band.variance = band.bound < white.level / 2 ? band.bound : white.level;
}

/// With nothing above it, what looks like noise may be the signal: a test sequence, or tones past
/// counting.
bool hasForeground(const std::vector<SurveyedBand>& bands, double trendVariance,
                   std::size_t cells) {
    std::vector<double> means;
    for (const SurveyedBand& band : bands)
        means.insert(means.end(), std::lround(200 * band.width()), band.mean);
    const auto wide = std::span(bands).first(std::min<std::size_t>(bands.size(), 10));
    const double usual = std::max(medianOf(std::move(means)),
                                  std::ranges::max(wide, {}, &SurveyedBand::variance).variance);
    const double beyondChance = 2 + 80 / static_cast<double>(cells);
    return std::ranges::max(bands, {}, &SurveyedBand::highest).highest > beyondChance * usual ||
           trendVariance > usual / 4;
}

/// Whether the noise lies open in enough of a survey for taking it to pay.
bool liesOpen(const std::vector<SurveyedBand>& bands, const PowerSurvey& survey,
              std::size_t cells) {
    constexpr double leastOpenShare = 0.15;
    double open = 0;
    double all = 0;
    for (const SurveyedBand& band : bands) {
        const auto tiles = survey.tiles(band.low, band.high, cells);
        for (const PowerSurvey::Tile& tile : tiles) {
            const double noise = band.variance * band.width() / static_cast<double>(tiles.size());
            all += noise;
            open += tile.mean < 1.25 * tileSpread * band.variance ? noise : 0;
        }
    }
    return open > leastOpenShare * all;
}

/// The variance of a stretch's noise if that is white over the top two octaves, and otherwise 0.
double whiteLevelOf(const Channel& channel, Stretch stretch, Job& job) {
    const PowerSurvey survey(Excerpt(channel, {stretch}), 32, Window(), job);
    const double chance = 1 / std::sqrt(static_cast<double>(stretch.size()));
    double least = INFINITY;
    double most = 0;
    double sum = 0;
    for (const double low : {0.125, 0.25, 0.375}) {
        const PowerSurvey::Tile tile = survey.tiles(low, low + 0.125, stretch.size() / 5).front();
        least = tile.isRandom ? std::min(least, tile.level) : 0;
        most = std::max(most, tile.level);
        sum += tile.level;
    }
    return most < least * std::exp(14 * chance) ? sum / 3 / (1 + chance) : 0;
}

/// By block, how many times its `variance` the noise has. Shot noise grows with the signal, and a
/// gain may be switched, but a swell that lasts for one block only is taken for a sound.
/// `power` is the variance of all that the channel holds.
std::vector<double> swellsOf(const Channel& channel, double variance, double power, Job& job) {
    constexpr double mostSwell = 100;
    constexpr std::size_t longestJudged = 4096;
    const std::size_t size = channel.samples.size();
    const std::size_t blocks = std::min<std::size_t>(size / 256, 64);
    if (blocks < 4 || !(variance > 0))
        return {};
    std::vector<double> found(blocks);
    for (std::size_t b = 0; b < blocks; ++b) {
        const std::size_t length = std::min(size / blocks, longestJudged);
        const std::size_t begin = size / blocks * b + (size / blocks - length) / 2;
        found[b] = whiteLevelOf(channel, {begin, begin + length}, job) / variance;
    }
    // A crowd of tones is white in frames so short, and raises every block alike.
    double calmest = INFINITY;
    for (const double level : found)
        calmest = level > 0.5 ? std::min(calmest, std::max(1.0, level)) : calmest;
    std::vector<double> swells(blocks);
    for (std::size_t b = 0; b < blocks; ++b) {
        const double beside = std::max(b > 0 ? found[b - 1] : 0, b + 1 < blocks ? found[b + 1] : 0);
        swells[b] =
            found[b] > mostSwell ? 1 : std::max(1.0, std::min(found[b], 1.3 * beside) / calmest);
    }
    // Chance makes small swells of steady noise, and a burst with nothing above it is the signal.
    const double most = std::ranges::max(swells);
    return most > 2 && power > 2 * most * variance ? swells : std::vector<double>();
}

std::size_t longestFrameToDenoise(std::size_t samples) {
    return std::clamp(samples / 8, shortestNoiseFrame, longestDenoiseFrame);
}

NoiseFloor floorWithin(const Channel& channel, const std::vector<Stretch>& stretches, Job& job) {
    const Excerpt excerpt(channel, stretches);
    if (excerpt.longestRun < fewestNoiseSamples)
        return {};
    const std::size_t cells = std::clamp<std::size_t>(excerpt.size() / 8, 16, 128);
    std::vector<SurveyedBand> bands = emptyBands(excerpt.size(), cells);
    const std::size_t longest = std::min<std::size_t>(std::bit_floor(excerpt.longestRun), 1 << 16);

    std::optional<PowerSurvey> sparsest;
    double leastCost = INFINITY;
    for (std::size_t length = shortestNoiseFrame; length <= longest; length *= 2) {
        PowerSurvey survey(excerpt, length, Window(), job);
        for (SurveyedBand& band : bands)
            addSurvey(band, survey.tiles(band.low, band.high, cells));
        if (length > longestFrameToDenoise(excerpt.longestRun))
            continue;
        if (const double cost = survey.meanLogPower(); cost < leastCost) {
            leastCost = cost;
            sparsest = std::move(survey);
        }
    }
    // Hann's skirts would pass for a floor under a few clean cycles.
    const PowerSurvey deep(excerpt, longest, {Window::Type::Kaiser, 14}, job);
    for (SurveyedBand& band : bands) {
        SurveyedBand under = band;
        addSurvey(under, deep.tiles(band.low, band.high, cells));
        band.bound = under.bound < band.bound / 8 ? under.bound : band.bound;
    }

    settleVariances(bands, excerpt.size());
    if (!hasForeground(bands, excerpt.trendVariance, cells))
        return {};
    temper(bands, boundFromSteps(channel, stretches), excerpt.size());
    if (!liesOpen(bands, *sparsest, cells))
        return {};
    NoiseFloor floor{{bands.begin(), bands.end()}, stretches, sparsest->frameLength()};
    double power = excerpt.trendVariance;
    for (const SurveyedBand& band : bands)
        power += 2 * band.width() * band.mean;
    floor.swells = swellsOf(channel, floor.bands.front().variance, power, job);
    floor.swellLength = floor.swells.empty() ? 1 : channel.samples.size() / floor.swells.size();
    return floor;
}

} // namespace

double NoiseFloor::swellAt(std::ptrdiff_t sample) const {
    const std::ptrdiff_t block = sample / static_cast<std::ptrdiff_t>(swellLength);
    return swells.empty() ? 1
                          : swells[std::clamp<std::ptrdiff_t>(block, 0, std::ssize(swells) - 1)];
}

double NoiseFloor::varianceAt(double cyclesPerSample) const {
    for (const Band& band : bands)
        if (std::abs(cyclesPerSample) >= band.low)
            return band.variance;
    return 0;
}

NoiseFloor findNoiseFloor(const Channel& channel, Job& job) {
    constexpr double abovePadding = 4;
    for (const Unpadded& way : waysToUnpad(Trace(channel))) {
        NoiseFloor floor = floorWithin(channel, way.stretches, job);
        double variance = 0;
        for (const NoiseFloor::Band& band : floor.bands)
            variance += 2 * (band.high - band.low) * band.variance;
        if (variance > abovePadding * way.paddingVariance)
            return floor;
    }
    return floorWithin(channel, {{0, channel.samples.size()}}, job);
}

std::size_t sparsestFrameLength(const Channel& channel, Job& job) {
    const Excerpt excerpt(channel, {{0, channel.samples.size()}});
    std::size_t best = shortestNoiseFrame;
    double leastCost = INFINITY;
    for (std::size_t length = best;
         length <= std::min(excerpt.size(), longestFrameToDenoise(excerpt.size())); length *= 2)
        if (const double cost = PowerSurvey(excerpt, length, Window(), job).meanLogPower();
            cost < leastCost)
            std::tie(best, leastCost) = std::pair(length, cost);
    return best;
}

} // namespace phasor
