#pragma once

#include "app/data/image.h"
#include "app/data/job.h"
#include "app/data/plane.h"

#include <QPoint>

namespace phasor {

/// What a blur makes of a single point.
struct Blur {
    Raster weights; ///< they sum to 1
    QPoint centre;

    // Sizes are in pixels.
    static Blur gaussian(double sigma);
    static Blur disc(double radius);
    /// `degrees` is anticlockwise from the x axis, as seen on the screen.
    static Blur motion(double length, double degrees);
    /// Throws Error where the weights sum to nothing.
    static Blur of(Raster weights);
};

struct DeconvolveOptions {
    /// Multiplies the estimated noise level: higher is smoother, lower is sharper.
    double smoothing = 1;
    /// The picture wraps around, as after a circular convolution. Otherwise what lay beyond its
    /// edges is estimated, so that they do not ring.
    bool periodic = false;
    /// The most rounds spent on that estimate.
    std::size_t borderSteps = 100;
};

/// Undoes a blur by a Wiener filter, on every page and colour channel. The picture's spectrum is
/// modelled as a power law, whose level against the noise is fitted to the blurred picture.
Image deconvolve(const Image& image, const Blur& kernel, const DeconvolveOptions& options,
                 Job& job);

} // namespace phasor
