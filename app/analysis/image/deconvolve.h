#pragma once

#include "app/analysis/image/kernel.h"
#include "app/analysis/job.h"

#include <QImage>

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

/// Undoes a blur by a Wiener filter, on every page and colour channel. The picture's spectrum is
/// modelled as a power law, whose level against the noise is fitted to the blurred picture.
Image deconvolve(const Image& image, const Kernel& kernel, const DeconvolveOptions& options,
                 Job& job);

struct DeconvolutionPreview {
    QImage before;
    QImage after; ///< on the same grey scale
};

/// Deconvolves `area` of one page, judging the noise from its neighbourhood alone.
DeconvolutionPreview previewDeconvolution(const Image& image, int page, const QRect& area,
                                          const Kernel& kernel, const DeconvolveOptions& options,
                                          Job& job);

} // namespace phasor
