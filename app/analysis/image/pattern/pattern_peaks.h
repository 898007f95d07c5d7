#pragma once

#include "app/analysis/image/summits.h"

#include <QRect>

namespace phasor {

/// Cycles per pixel: fx as the real part and fy as the imaginary.
using Frequency2d = std::complex<double>;

/// A peak that belongs to a pattern rather than to the picture.
struct PatternPeak {
    Frequency2d frequency;
    double amplitude = 0;
    double clearance = 0; ///< its height over the ground or ridge that it stands on
    double radius = 0;    ///< of its skirt, in cycles per pixel; 0 for a sharp peak
};

/// The distance to `b` or to its mirror partner, whichever is nearer, as frequencies wrap around.
double distanceBetween(Frequency2d a, Frequency2d b);

/// Strongest first. `contrast`, the picture's standard deviation, decides what is too faint to see.
std::vector<PatternPeak> findPatternPeaks(const std::vector<Raster>& channels,
                                          const Magnitudes& magnitudes, double contrast, Job& job);

/// The Hann-windowed spectrum of `area`, as the root mean square over the channels.
Magnitudes magnitudesOf(const std::vector<Raster>& channels, const QRect& area, Job& job);

} // namespace phasor
