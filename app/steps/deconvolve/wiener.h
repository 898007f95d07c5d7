#pragma once

#include "app/data/job.h"
#include "app/steps/deconvolve/blur.h"

namespace phasor {

struct DeconvolveOptions {
    /// Multiplies the estimated noise level: higher is smoother, lower is sharper.
    double smoothing = 1;
    /// The picture wraps around, as after a circular convolution. Otherwise what lay beyond its
    /// edges is estimated, so that they do not ring.
    bool periodic = false;
    /// The most rounds spent on that estimate.
    std::size_t borderSteps = 100;
};

/// Undoes a flat blur by a Wiener filter. The picture's spectrum is modelled as a power law, and
/// the noise's as white or as smoothed; both are fitted to the blurred picture.
Raster wienerFiltered(const Raster& blurred, const Blur& kernel, const DeconvolveOptions& options,
                      Job& job);

} // namespace phasor
