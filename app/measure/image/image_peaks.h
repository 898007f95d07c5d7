#pragma once

#include "app/data/job.h"
#include "app/data/plane.h"
#include "app/measure/spectrum_options.h"

namespace phasor {

struct ImagePeak {
    double fx = 0;         ///< cycles per pixel, between bins
    double fy = 0;         ///< y down
    double amplitude = 0;  ///< a cosine of amplitude 20 reads 20
    double prominence = 0; ///< dB above the spectrum around it
};

/// Strongest first, one of each mirror pair: that with fx > 0, or with fy > 0 on the fy axis.
std::vector<ImagePeak> findPeaks(const Image& image, const SpectrumOptions& options, Job& job);

/// The angle between two sets of fringes in the specimen, from 0 to 90.
double degreesBetween(const ImagePeak& a, const ImagePeak& b, const ImageInfo& image);

/// Where a frequency lives: its amplitude in a page's luma, on a coarse grid that spans the picture
/// evenly. `fx` and `fy` are in cycles per pixel, and not both zero.
Raster peakMap(const Image& image, int page, double fx, double fy, Progress& progress);

} // namespace phasor
