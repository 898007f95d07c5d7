#pragma once

#include "app/data/plane.h"

#include <functional>
#include <span>

#include <QRect>

namespace phasor {

/// The share of `channel` in one of `count` uncorrelated components: the grey itself, or lightness
/// and two colour differences. The matrix is orthonormal.
float componentShare(std::size_t count, std::size_t component, std::size_t channel);

/// Whether part of a plane was made up, to fill holes. None stands for a plane that has none.
using IsFilled = std::function<bool(const QRect&)>;

/// The standard deviation of the noise in each component; 0 where there is none to measure. It
/// reads a bounded number of blocks, however large the planes are.
std::vector<double> estimateNoise(std::span<const Plane> channels, const IsFilled& isFilled = {});

} // namespace phasor
