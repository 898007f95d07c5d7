#pragma once

#include "app/data/plane.h"
#include "app/data/progress.h"

#include <array>

/// The denoising method, which the shader and the CPU code both follow.
///
/// Samples are in units of the noise's standard deviation. Blocks of 8 x 8 at every second pixel
/// are taken to their cosine spectra, shrunk, transformed back and averaged. The first pass drops
/// coefficients under a threshold. The second, on a grid one pixel aside, is a Wiener filter that
/// takes the first's result as the picture's spectrum.
namespace phasor::denoising {

inline constexpr int blockSize = 8;
/// How far a pixel's result reaches into its neighbours.
inline constexpr int margin = 2 * (blockSize - 1);

/// The first pass's gain rises from 0 to 1 between these powers. A ramp rather than a step keeps
/// rounding errors from showing.
inline constexpr float dropBelow = 2.2F * 2.2F;
inline constexpr float keepAbove = 3.4F * 3.4F;
/// Under 1 because the guide has lost some of the picture's power.
inline constexpr float wienerNoise = 0.8F;

/// The weight of a block's pixels in the average: a Kaiser window with beta 2.
inline constexpr std::array<float, blockSize> taper{0.4387F, 0.6813F, 0.8768F, 0.9858F,
                                                    0.9858F, 0.8768F, 0.6813F, 0.4387F};

/// Follows that on all cores. `result` is `noisy` without its margin.
void filterBlocks(Plane noisy, Plane result, const Progress& progress);

} // namespace phasor::denoising
