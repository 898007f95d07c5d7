#include "app/steps/mask/strokes/stroke_gain.h"

#include <algorithm>
#include <numbers>

namespace phasor {

StrokeGain::StrokeGain(const Recipe& recipe, const Sampling& sampling, NoiseEdge edge,
                       double samples)
    : m_edge(edge), m_samples(samples) {
    for (const Step& step : recipe.steps)
        if (const auto* band = step.as<Band>(); band != nullptr && step.enabled)
            m_factors.push_back({step, BandGain(*band, sampling),
                                 band->automatic && band->type == Band::Type::LowPass});
}

double StrokeGain::operator()(double harmonic) const {
    const double pastEdge = std::max(0.0, std::abs(harmonic) - m_edge.lastClear);
    double product = 1;
    for (const Factor& factor : m_factors)
        product *= factor.step.finish(
            factor.automatic ? factor.gain.rolloff.lowPassGain(pastEdge, m_edge.width())
                             : bandGain(factor.gain, harmonic));
    return product;
}

// Joining a pen's samples by straight lines moves a little of each harmonic to its aliases. A
// band-stop has to take those too, and a band-pass to make up for them.
double StrokeGain::bandGain(const BandGain& band, double harmonic) const {
    if (band.type == Band::Type::BandStop)
        return band(std::remainder(harmonic, m_samples));
    const double angle = std::numbers::pi * std::abs(harmonic) / m_samples;
    if (band.type != Band::Type::BandPass || angle == 0)
        return band(harmonic);
    return 2 * angle < std::numbers::pi ? band(harmonic) * std::pow(angle / std::sin(angle), 2) : 0;
}

double StrokeGain::narrowestBand() const {
    double narrowest = INFINITY;
    for (const Factor& factor : m_factors)
        if (const BandGain& band = factor.gain; band.high > 0 && band.high < 2 * band.low)
            narrowest = std::min(narrowest, band.high - band.low);
    return narrowest;
}

std::vector<double> StrokeGain::upTo(std::size_t highest) const {
    // Once a plain low-pass has fallen below single precision, nothing brings the gain back.
    const auto onlyFalls = [](const Factor& factor) {
        return factor.gain.type == Band::Type::LowPass && !factor.step.inverted;
    };
    const bool falling = std::ranges::all_of(m_factors, onlyFalls);
    std::vector<double> gains(highest + 1);
    for (std::size_t k = 0; k <= highest; ++k) {
        gains[k] = (*this)(static_cast<double>(k));
        if (falling && k > 1 && gains[k] < 1e-7 * gains[1])
            break;
    }
    return gains;
}

double passBandwidth(std::span<const double> gains) {
    double area = -gains[0] / 2;
    double lowest = 1;
    for (const double gain : gains) {
        lowest = std::min(lowest, gain);
        area += lowest;
    }
    return area;
}

bool isPlainLowPass(const Step& step) {
    const auto* band = step.as<Band>();
    return band != nullptr && band->type == Band::Type::LowPass && !step.inverted;
}

bool actsOnStroke(const Step& step, const Recipe& recipe, std::size_t stroke) {
    if (!step.scope.strokes.empty() || !isPlainLowPass(step))
        return takesIn(step.scope.strokes, stroke);
    return std::ranges::none_of(recipe.steps, [&](const Step& own) {
        return own.acts() && isPlainLowPass(own) && !own.scope.strokes.empty() &&
               takesIn(own.scope.strokes, stroke);
    });
}

Recipe recipeForStroke(const Recipe& recipe, std::size_t stroke) {
    Recipe own{{}, recipe.border, recipe.image, recipe.strokes};
    for (const Step& step : recipe.steps)
        if (actsOnStroke(step, recipe, stroke))
            own.steps.push_back({step.action, step.enabled, step.inverted, step.strength});
    own.strokes.keepCorners |= std::ranges::any_of(own.steps, [](const Step& step) {
        return step.acts() && isPlainLowPass(step) && step.as<Band>()->automatic;
    });
    return own;
}

} // namespace phasor
