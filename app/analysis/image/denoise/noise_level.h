#pragma once

#include "app/analysis/image/plane.h"

#include <span>

namespace phasor {

/// The share of `channel` in one of `count` uncorrelated components: the grey itself, or lightness
/// and two colour differences. The matrix is orthonormal.
float componentShare(std::size_t count, std::size_t component, std::size_t channel);

/// The standard deviation of the noise in each component; 0 where there is none to measure. It
/// reads a bounded number of blocks, however large the planes are.
std::vector<double> estimateNoise(std::span<const Plane> channels);

} // namespace phasor
