#pragma once

#include "app/steps/recipe.h"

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

bool isPlainLowPass(const Step& step);
/// Whether a step bears on a stroke, which is counted from 0. A low-pass for some strokes takes the
/// place of one for all.
bool actsOnStroke(const Step& step, const Recipe& recipe, std::size_t stroke);
/// With only those steps.
Recipe recipeForStroke(const Recipe& recipe, std::size_t stroke);

/// The product of a recipe's steps for one stroke.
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
        Step step;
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

/// The spectrum that one stroke's mask acts on, for showing.
struct StrokeSpectrum {
    /// Radii of harmonics -highest() to highest(). Harmonic 0, the position, reads 0.
    std::vector<double> magnitudes;
    /// The radii after masking, with what goes round the mask to hold the ends and corners.
    std::vector<double> results;
    std::vector<double> gains; ///< for harmonics 0 to highest()
    double noiseFloor = 0;     ///< the RMS radius of a harmonic of the jitter
    NoiseEdge edge;
    double length = 0;
    std::size_t points = 0;
    StrokeSettings::Order order = StrokeSettings::Order::ArcLength;
    bool closed = false;
    std::vector<Point> corners;

    int highest() const { return static_cast<int>(magnitudes.size() / 2); }
    double magnitude(int harmonic) const { return magnitudes[harmonic + highest()]; }
    double result(int harmonic) const { return results[harmonic + highest()]; }
    /// Whether its noise, if it has any, is too faint to be worth looking at.
    bool isClean() const { return !std::isfinite(edge.cutoff()) || noiseFloor < 1e-6 * length; }
    /// Enough to show the shape and a stretch of the noise beyond it.
    double harmonicsOfNote() const {
        const double wanted = isClean() ? 48 : 2.5 * edge.cutoff();
        return std::min<double>(std::max(wanted, 24.0), highest());
    }
    Sampling sampling() const { return Sampling::ofStroke(length, points); }
};

struct MovingAverage {
    Stroke stroke;
    double window = 0; ///< as a share of the stroke
};

} // namespace phasor
