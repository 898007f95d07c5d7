#pragma once

#include "app/analysis/job.h"
#include "app/analysis/spectrum_options.h"
#include "app/data/image.h"

namespace phasor {

struct ImagePeak {
    double fx = 0;        ///< cycles per pixel, between bins
    double fy = 0;        ///< y down
    double amplitude = 0; ///< a cosine of amplitude 20 reads 20
};

/// Strongest first, one of each mirror pair.
std::vector<ImagePeak> findPeaks(const Image& image, const SpectrumOptions& options, Job& job);

} // namespace phasor
