#pragma once

#include "app/recipe/recipe.h"

namespace phasor {

/// A stroke's automatic low-pass, in cycles per stroke.
struct NoiseEdge {
    /// The last harmonic that stands clear of the noise. Everything up to it is kept whole, and
    /// the roll-off starts from there. Infinite for a stroke with no noise.
    double lastClear = std::numeric_limits<double>::infinity();

    double width() const { return std::max(0.5, 0.2 * lastClear); }
    /// Where the gain is one half.
    double cutoff() const { return lastClear + width(); }
};

/// The product of a recipe's filters for one stroke.
class StrokeGain {
public:
    StrokeGain(const Recipe& recipe, const Sampling& sampling, NoiseEdge edge);

    double operator()(double harmonic) const;
    /// At harmonics 0 to `highest`.
    std::vector<double> upTo(std::size_t highest) const;

private:
    struct Factor {
        Filter filter;
        BandGain gain;
        bool automatic;
    };

    std::vector<Factor> m_factors;
    NoiseEdge m_edge;
};

/// The frequency where the gains first fall away, as the area under them up to there.
double passBandwidth(std::span<const double> gains);

} // namespace phasor
