#pragma once

#include "app/analysis/job.h"
#include "app/analysis/spectrum_options.h"
#include "app/data/image.h"

namespace phasor {

struct ImageSpectrum;

struct ImagePeak {
    double fx = 0;         ///< cycles per pixel, between bins
    double fy = 0;         ///< y down
    double amplitude = 0;  ///< a cosine of amplitude 20 reads 20
    double prominence = 0; ///< dB above the spectrum around it
};

/// Strongest first, one of each mirror pair: that with fx > 0, or with fy > 0 on the fy axis.
std::vector<ImagePeak> findPeaks(const Image& image, const SpectrumOptions& options, Job& job);

/// The same, of a spectrum that was measured with `window`.
std::vector<ImagePeak> findPeaks(const ImageSpectrum& spectrum, const Window& window);

} // namespace phasor
