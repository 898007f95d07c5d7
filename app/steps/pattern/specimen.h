#pragma once

#include "app/measure/image/summits.h"

#include <QRect>

namespace phasor {

/// Cycles per pixel: fx as the real part and fy as the imaginary.
using Frequency2d = std::complex<double>;

/// The distance to `b` or to its mirror partner, whichever is nearer, as frequencies wrap around.
double distanceBetween(Frequency2d a, Frequency2d b);

/// The colour channels of a page that is searched for patterns.
class Specimen {
public:
    Specimen(const Image& image, int page, Job& job);
    Specimen(const Specimen& whole, const QRect& area);
    /// The means over squares of `factor` pixels a side.
    Specimen shrunk(int factor) const;

    std::vector<Raster> channels;
    /// The page's standard deviation, which decides what is too faint to see.
    double contrast = 0;

    /// Call it after changing the channels.
    void measureContrast();
    int shorterSide() const { return std::min(channels.front().width, channels.front().height); }
    const Raster& typicalChannel() const { return channels[channels.size() / 2]; }
    QRect rectangle() const { return {0, 0, channels.front().width, channels.front().height}; }
    /// The channel that holds most of a frequency.
    Raster& channelShowing(Frequency2d frequency);

    /// The Hann-windowed spectrum, as the root mean square over the channels.
    Magnitudes magnitudes(Job& job) const;
    /// Each bin's median over square tiles spread across the page. It shows what is there in most
    /// places, as a pattern is and an edge is not, even where the pattern's phase drifts.
    Magnitudes typicalTile(int size, Job& job) const;

    Magnitudes magnitudesIn(const QRect& area, Job& job) const;

private:
    Specimen() = default;
};

} // namespace phasor
