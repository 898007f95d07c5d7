#include "app/steps/denoise/picture_noise.h"

#include "app/data/image.h"
#include "app/data/quantile.h"

namespace phasor::denoising {
namespace {

using Sites = std::vector<Site>;
constexpr int bandCount = Bands::SizeAtCompileTime;
constexpr double tinyPower = 1e-100;
/// Chosen on the PolyU set of real cameras' noise. More scores higher there, but risks texture.
constexpr double unseenShare = 0.25;

Bands bandQuantiles(const Sites& sites, double share, const std::function<Bands(const Site&)>& of) {
    Eigen::Array<double, Eigen::Dynamic, bandCount> all(sites.size(), bandCount);
    for (Eigen::Index i = 0; i < all.rows(); ++i)
        all.row(i) = of(sites[i]);
    Bands found;
    for (int band = 0; band < bandCount; ++band)
        found[band] = quantileOf(std::span(all.col(band).data(), sites.size()), share);
    return found;
}

/// The calmest `share` of the sites in one component, and all that are about as calm.
Sites calmest(const Sites& sites, double share, std::size_t component = 0) {
    const Bands weights =
        Bands{0, 0.3, 0.3, 0.2, 0.1, 0.1} /
        (bandQuantiles(sites, 0.3, [=](const Site& site) { return site.around[component]; }) +
         tinyPower);
    const Bands usual =
        bandQuantiles(sites, 0.15, [=](const Site& site) { return site.own[component]; });
    std::vector<std::pair<double, const Site*>> ranked;
    for (const Site& site : sites) {
        // Its own block counts only where that plainly holds an edge, and few sites are wanted.
        const double edge =
            site.own[component].segment<2>(1).sum() / (usual.segment<2>(1).sum() + tinyPower);
        ranked.emplace_back((weights * site.around[component]).sum() +
                                (share < 0.3 ? std::max(edge / 10 - 1, 0.0) : 0),
                            &site);
    }
    std::ranges::sort(ranked);
    const std::size_t least =
        std::min(std::max<std::size_t>(
                     static_cast<std::size_t>(share * static_cast<double>(sites.size())), 30),
                 sites.size());
    Sites calm;
    for (const auto& [busy, site] : ranked)
        if (calm.size() < least || busy < 1.3 * ranked[least / 2].first)
            calm.push_back(*site);
    return calm;
}

/// The mean, without the values that noise would hardly reach.
Bands powerOf(const Sites& sites, std::size_t component = 0) {
    const Bands most =
        Bands{5, 3, 2.5, 2, 2, 2} *
        bandQuantiles(sites, 0.75, [=](const Site& site) { return site.own[component]; });
    Bands sum = Bands::Zero();
    for (const Site& site : sites)
        sum += site.own[component].min(most);
    return sum / static_cast<double>(sites.size());
}

/// Tells the noise from the picture by the shapes of their spectra.
struct Shapes {
    /// Levels under this are what rounding and compression leave, and say nothing of the shape.
    double floor;

    /// Towards low frequencies a picture goes on rising, and noise levels off. So each octave may
    /// rise by only `share` of what the one before did.
    Bands levelling(Bands levels, double share) const {
        constexpr double steepest = 4;
        double slope = steepest;
        for (int band = bandCount - 2; band >= 0; --band) {
            const double finer = levels[band + 1];
            const double octaves = std::log2(bandFrequencies[band + 1] / bandFrequencies[band]);
            levels[band] =
                std::min(levels[band],
                         std::max(finer, floor / 3) *
                             std::exp2((finer < floor && band > 0 ? steepest : slope) * octaves));
            slope = share * std::clamp(std::log2((levels[band] + tinyPower) / (finer + tinyPower)) /
                                           octaves,
                                       0.0, steepest);
        }
        return levels;
    }

    Bands ofSensor(const Bands& power) const { return levelling(power.sqrt(), 0.8); }

    /// What that leaves over in a low band is texture, which reaches the others as a power law.
    Bands ofLightness(const Bands& power) const {
        const Bands first = levelling(power.sqrt(), 0.55);
        const Bands law = (bandFrequencies[1] / bandFrequencies).pow(2.5);
        // Stripes or a lattice fill a low band too, but leave the high ones level.
        const double shown = std::max((power[3] - power[5]) / (law[3] - law[5]), 0.0);
        const Bands texture = std::min(power[1] - first[1] * first[1], shown) * law;
        Bands rest = (power - texture).max(0.1 * power).sqrt();
        rest.head<2>() = power.head<2>().sqrt();
        rest[2] = std::max(rest[2], rest[3]);
        return levelling(rest, 0.55).min(first);
    }
};

struct Spectra {
    std::vector<Bands> levels;
    double camera = 0; ///< from 0 to 1: how surely colour noise shows that a sensor made it
};

Spectra spectraOf(const Sites& sites, std::size_t components, const Shapes& shapes) {
    const Sites calm = calmest(sites, 0.04);
    Spectra found{{shapes.ofLightness(powerOf(calm))}};
    if (components == 1)
        return found;

    // A sensor's colours have noises of their own, so its coarse colour noise is about as strong as
    // that of lightness, and is everywhere. That vouches for more than the calmest places show,
    // which a camera has smoothed most.
    const Sites usual = calmest(sites, 0.5);
    const auto coarseColour = [](const Sites& some) {
        return (powerOf(some, 1) + powerOf(some, 2)).head<2>().sqrt().sum();
    };
    found.camera =
        std::clamp((coarseColour(calm) / (coarseColour(usual) + tinyPower) - 0.45) / 0.2, 0.0, 1.0);
    double colour = 0;
    for (const std::size_t component : {1, 2}) {
        const Bands least = shapes.ofSensor(powerOf(calmest(sites, 0.1, component), component));
        const Bands most = shapes.ofSensor(powerOf(usual, component));
        found.levels.emplace_back(least + found.camera * (most - least));
        colour += most[0] * most[1] / 2;
    }
    Bands most = shapes.ofSensor(powerOf(usual));
    most *= std::min(1.5 * std::sqrt(colour) / (most[1] + tinyPower), 1.0);
    found.levels[0] += found.camera * (most - found.levels[0]).max(0);

    // A camera that smooths its noise away at fine scales leaves more of it beside detail than in
    // any place where it can be measured.
    const double smoothed =
        std::clamp(2 - 4 * found.levels[0][4] / (found.levels[0][1] + tinyPower), 0.0, 1.0);
    for (Bands& levels : found.levels)
        levels *= 1 + unseenShare * found.camera * smoothed;
    return found;
}

/// The noise at one brightness.
struct Knot {
    double brightness;
    double factor;
    double coarseness; ///< high where even the calm sites hold texture
    double sites;
};

std::vector<Knot> knotsOf(const Sites& sites, const Spectra& spectra, double darkest,
                          double brightest) {
    // Photon noise changes fastest in the dark.
    std::array<Sites, 8> groups;
    for (const Site& site : sites)
        groups
            .at(static_cast<std::size_t>(
                8 * std::sqrt(std::clamp((site.brightness - darkest) / (brightest - darkest), 0.0,
                                         0.999))))
            .push_back(site);
    // The finest bands that still hold much noise hold the least picture.
    const Bands& shape = spectra.levels[0];
    int top = bandCount - 1;
    while (top > 3 && shape[top] < 0.4 * shape[2])
        --top;
    std::vector<Knot> knots;
    for (Sites& group : groups) {
        if (group.size() < 40)
            continue;
        const Bands ratios =
            powerOf(calmest(group, 0.25 * (1 + spectra.camera))) / (shape.square() + tinyPower);
        const double factor = ratios.segment<2>(top - 1).mean() + tinyPower;
        std::vector<double> levels(group.size());
        std::ranges::transform(group, levels.begin(), &Site::brightness);
        knots.push_back({quantileOf(levels, 0.5), factor, ratios[top - 2] / factor,
                         static_cast<double>(group.size())});
    }
    if (knots.empty())
        return knots;
    const double purest = std::max(std::ranges::min(knots, {}, &Knot::coarseness).coarseness, 1.0);
    std::erase_if(knots, [&](const Knot& knot) {
        return knot.coarseness > purest * (1.6 + 3 * spectra.camera);
    });
    return knots;
}

BrightnessLaw lawOf(const Sites& sites, const Spectra& spectra, std::vector<double> levels) {
    const double darkest = quantileOf(levels, 0);
    const double range = quantileOf(levels, 0.999) - darkest;
    const std::vector<Knot> knots =
        range > 0 ? knotsOf(sites, spectra, darkest, darkest + range) : std::vector<Knot>();
    if (knots.size() < 2)
        return {};
    std::vector<double> factors;
    for (const Knot& knot : knots)
        factors.insert(factors.end(), static_cast<std::size_t>(knot.sites), knot.factor);
    const double usual = quantileOf(factors, 0.5);

    BrightnessLaw law{{}};
    const auto add = [&](double brightness, double factor) {
        if (law.knots.empty() || static_cast<float>(brightness) > law.knots.back()[0])
            law.knots.push_back({static_cast<float>(brightness), static_cast<float>(factor)});
    };
    const Knot& dark = knots.front();
    const Knot& bright = knots.back();
    const double rise = bright.factor / dark.factor;
    const bool countsPhotons =
        rise > 4 &&
        rise < 3 * (bright.brightness - darkest + 0.01 * range) /
                   (dark.brightness - darkest + 0.01 * range) &&
        std::ranges::adjacent_find(
            knots, [](double a, double b) { return b < 0.74 * a; }, &Knot::factor) == knots.end();
    if (countsPhotons) {
        for (const Knot& knot : knots)
            add(knot.brightness, knot.factor / usual);
        // The line goes on to bright points that are too small to hold a site.
        constexpr double further = 100;
        add(bright.brightness + further * (bright.brightness - dark.brightness),
            (bright.factor + further * (bright.factor - dark.factor)) / usual);
        return law;
    }
    for (const Knot& knot : knots) {
        double sum = 0;
        double total = 0;
        for (const Knot& other : knots) {
            const double weight =
                std::sqrt(other.sites) *
                std::exp(-std::pow((other.brightness - knot.brightness) / (0.15 * range), 2) / 2);
            sum += weight * std::clamp(std::log(other.factor / usual), -1.5, 1.0);
            total += weight;
        }
        // Small departures are texture or chance, unless there is a camera to explain them.
        const double size = std::abs(sum / total);
        add(knot.brightness,
            std::exp(std::copysign(
                std::max(size - 0.04 * (1 - spectra.camera) / (size + 1e-6), 0.0), sum)));
    }
    return law;
}

/// As they would be at the brightness whose factor is 1.
Sites evened(Sites sites, const BrightnessLaw& law) {
    for (Site& site : sites)
        for (auto* powers : {&site.own, &site.around})
            for (Bands& power : *powers)
                power /= law.at(static_cast<float>(site.brightness));
    return sites;
}

} // namespace

double PictureNoise::levelAt(std::size_t component, double frequency) const {
    const Bands own = levels[component].max(0.03 * levels[component].maxCoeff());
    int band = 0;
    while (band < bandCount - 2 && frequency > bandFrequencies[band + 1])
        ++band;
    const double share = std::log(frequency / bandFrequencies[band]) /
                         std::log(bandFrequencies[band + 1] / bandFrequencies[band]);
    return own[band] > 0
               ? own[band] * std::pow(own[band + 1] / own[band], std::clamp(share, 0.0, 1.0))
               : 0;
}

double PictureNoise::lumaLevelAt(double frequency) const {
    double variance = 0;
    for (std::size_t component = 0; component < levels.size(); ++component) {
        double share = 0;
        for (std::size_t channel = 0; channel < levels.size(); ++channel)
            share += (levels.size() == 1 ? 1 : lumaWeights.at(channel)) *
                     componentShare(levels.size(), component, channel);
        variance += std::pow(share * levelAt(component, frequency), 2);
    }
    return std::sqrt(variance * meanFactor);
}

PictureNoise measureNoise(std::span<const Plane> channels, const QRect& patch,
                          const IsFilled& isFilled) {
    const QRect whole(0, 0, channels[0].width, channels[0].height);
    const Sites sites = sitesOf(channels, whole, isFilled);
    PictureNoise noise;
    if (!sites.empty()) {
        std::vector<double> levels(sites.size());
        std::ranges::transform(sites, levels.begin(), &Site::brightness);
        const auto [darkest, brightest] = std::ranges::minmax(levels);
        const Shapes shapes{0.006 * (brightest - darkest)};
        noise.law = lawOf(sites, spectraOf(sites, channels.size(), shapes), levels);
        noise.levels = spectraOf(evened(sites, noise.law), channels.size(), shapes).levels;
        noise.meanFactor = arrayOf(levels)
                               .unaryExpr([&](double level) -> double {
                                   return noise.law.at(static_cast<float>(level));
                               })
                               .mean();
    }
    if (!patch.isEmpty()) {
        const Sites own = evened(sitesOf(channels, patch & whole, isFilled), noise.law);
        if (own.empty())
            throw Error("the patch to measure the noise in is blank, or has less than %1 × %1 px "
                        "inside the picture",
                        Site::side);
        noise.levels.clear();
        for (std::size_t component = 0; component < channels.size(); ++component)
            noise.levels.emplace_back(powerOf(own, component).sqrt());
    }
    return noise;
}

} // namespace phasor::denoising
