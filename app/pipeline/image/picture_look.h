#pragma once

#include "app/data/image.h"

namespace phasor {

/// How the user wants a picture's values shown. It never affects filtering or exports.
struct Tone {
    std::optional<std::pair<double, double>> range; ///< black and white, if not the usual ones
    double gamma = 1;                               ///< above 1 lightens
    QString colourMap;                              ///< for grey pictures; empty for none
    bool composite = false; ///< all of a stack's channels at once, each in a colour

    bool operator==(const Tone&) const = default;
};

/// Which values are usually shown as black, as white and as opaque.
struct PictureLook {
    double black = 0;
    double white = 1;
    double opaque = 1;
    bool isStretched = false;

    /// Photographs and scans keep their type's range. Measurements, which often use little of it,
    /// are stretched over all their pages, but for a few outlying samples.
    static PictureLook of(const Image& image);
};

/// The values of a page's colour channels at a bounded number of places, in ascending order.
struct ValueSample {
    std::vector<double> values;

    static ValueSample of(const Image& image, int firstPage, int pages = 1);
    /// All but the darkest and the brightest thousandth; never empty.
    std::pair<double, double> range() const;
};

} // namespace phasor
