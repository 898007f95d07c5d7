#pragma once

#include "app/analysis/stroke/stroke_gain.h"

namespace phasor {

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
