#pragma once

#include "app/data/plane.h"

#include <QRect>

#include <functional>
#include <span>

namespace phasor::denoising {

/// The share of `channel` in one of `count` uncorrelated components: the grey itself, or lightness
/// and two colour differences. The matrix is orthonormal.
float componentShare(std::size_t count, std::size_t component, std::size_t channel);

/// Whether part of a plane was made up, to fill holes. None stands for a plane that has none.
using IsFilled = std::function<bool(const QRect&)>;

/// A value for each ring of frequencies, the lowest first.
using Bands = Eigen::Array<double, 6, 1>;
/// Their middles, in cycles per pixel.
inline const Bands bandFrequencies{0.05, 0.093, 0.183, 0.29, 0.397, 0.516};

/// A place of 3 x 3 blocks at which the noise may be measured. The noise of the middle block is
/// independent of that around it, so choosing by the one does not bias the other.
struct Site {
    static constexpr int side = 24;

    double brightness = 0;
    std::array<Bands, 3> own{Bands::Zero(), Bands::Zero(),
                             Bands::Zero()}; ///< the mean power in each component
    std::array<Bands, 3> around = own;
};

/// A bounded number, spread evenly over `area`. Those that are blank or clipped in part are left
/// out, and in a drawing all are.
std::vector<Site> sitesOf(std::span<const Plane> channels, const QRect& area,
                          const IsFilled& isFilled);

} // namespace phasor::denoising
