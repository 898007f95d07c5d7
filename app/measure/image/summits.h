#pragma once

#include "app/measure/image/spectrum.h"

namespace phasor {

/// The magnitudes of a real picture's spectrum, addressed as an ImageSpectrum is.
class Magnitudes {
public:
    explicit Magnitudes(const ImageSpectrum& spectrum);
    Magnitudes(int width, Raster half) : m_width(width), m_half(std::move(half)) {}
    /// Becomes the root mean square over `count` channels, of which this is the last.
    void addChannel(const ImageSpectrum& spectrum, int count);

    int width() const { return m_width; }
    int height() const { return m_half.height; }
    const Raster& half() const { return m_half; }
    float at(int kx, int ky) const;
    /// At the bin nearest to a frequency in cycles per pixel.
    float nearest(double fx, double fy) const;

private:
    int m_width;
    Raster m_half;
};

/// A bin that is higher than its eight neighbours.
struct Summit {
    int kx = 0; ///< never negative
    int ky = 0;
    float height = 0;
    float ground = 0; ///< the median level around it
};

/// The summits at least `ratio` times their ground, highest first, one of each mirror pair.
std::vector<Summit> findSummits(const Magnitudes& magnitudes, double ratio);

/// The ratio to its ground that the highest bin of pure noise hardly ever reaches.
double chanceRatio(const Magnitudes& magnitudes);

/// The level that a coarse spectrum would have at a frequency, in cycles per pixel, without a peak
/// there. Edges make ridges through the origin, leakage makes them along the axes, and fringes make
/// rings.
double levelBeneath(const Magnitudes& coarse, std::complex<double> frequency);

/// The level of the highest ridge through a summit. Straight edges in a picture make ridges through
/// the origin, and leakage makes them along the axes.
float ridgeLevel(const Magnitudes& magnitudes, const Summit& summit);

} // namespace phasor
