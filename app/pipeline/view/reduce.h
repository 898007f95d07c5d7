#pragma once

#include "app/data/plane.h"

#include <complex>
#include <functional>
#include <span>
#include <vector>

namespace phasor::live {

/// Gives `count` pixels of row `y` from column `x` on: in place, or after writing them to `spare`.
using RowSource = std::function<const float*(int x, int y, int count, float* spare)>;

/// Shrinks interleaved pixels under a tent twice as wide as the factor, which lets through little
/// moire. Beyond the image, its edge pixels repeat. `rows` is called from several threads.
std::vector<float> reduce(const RowSource& rows, int width, int height, int channels,
                          const Area& area);

/// What reduce() multiplies a frequency by, in cycles per pixel, along one axis. Its phase is that
/// at the first of the samples that a pixel stands for.
std::complex<double> tentResponse(int factor, double frequency);

} // namespace phasor::live
