#pragma once

#include "app/recipe/recipe.h"

#include <cmath>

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
    /// `samples` is the number of even steps that the stroke was drawn in, if it was.
    StrokeGain(const Recipe& recipe, const Sampling& sampling, NoiseEdge edge,
               double samples = INFINITY);

    double operator()(double harmonic) const;
    /// The width of the narrowest band of less than an octave; infinite if there is none.
    double narrowestBand() const;
    /// At harmonics 0 to `highest`.
    std::vector<double> upTo(std::size_t highest) const;

private:
    struct Factor {
        Filter filter;
        BandGain gain;
        bool automatic;
    };

    double bandGain(const BandGain& band, double harmonic) const;

    std::vector<Factor> m_factors;
    NoiseEdge m_edge;
    double m_samples;
};

/// The frequency where the gains first fall away, as the area under them up to there.
double passBandwidth(std::span<const double> gains);

} // namespace phasor
