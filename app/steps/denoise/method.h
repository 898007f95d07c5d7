#pragma once

#include "app/data/plane.h"
#include "app/data/progress.h"

#include <array>

/// The denoising method, which the shaders, the CPU code and scripts/denoiser/train.py all follow.
///
/// A stage takes blocks of 8 x 8, at every fourth pixel, to their cosine spectra. A small network
/// sets a gain between 0 and 1 for each coefficient, and the blocks are transformed back and
/// averaged. With all coefficients in units of their own bin's noise:
///
///     size     = log(1 + 2 |q|), where q is the last stage's result, or at first the picture
///     features = relu(first (log(1 + z^2), size, sign(q) size) + guided log(1 + g^2) + bias)
///     features = relu(second relu(a 3 x 3 mix of each feature over neighbouring blocks))
///     gain     = sigmoid(gains features), and 1 for the mean
///     a pixel's weight in the average = sigmoid(shares features) + leastShare
///
/// z is the noisy block. g is the denoised lightness, which guides the colour differences. The bias
/// takes in the shape of the noise's spectrum. The second stage's grid is moved by two pixels.
namespace phasor::denoising {

inline constexpr int bins = 64; ///< row by row; there are as many features
/// How far a pixel's result reaches into its neighbours, rounded up to the grid.
inline constexpr int margin = 24;
inline constexpr float leastShare = 1e-4F;

using Bins = std::array<float, bins>;
/// For each input, what it adds to each output.
using Matrix = std::array<Bins, bins>;

/// As resources/denoise/weights.f32 holds them, for one stage after the other.
struct StageWeights {
    std::array<Matrix, 3> first;
    Matrix guided;
    Matrix shaped;
    std::array<Bins, 9> neighbours; ///< row by row
    Matrix second;
    Matrix gains;
    Matrix shares;
    Bins firstBias;
    Bins guidedBias;
    Bins neighboursBias;
    Bins secondBias;
    Bins gainsBias;
    Bins sharesBias;
};

const std::array<StageWeights, 2>& stageWeights();

/// Row n holds the orthonormal DCT-II of a line whose sample n is 1.
using LineBasis = std::array<std::array<float, 8>, 8>;
const LineBasis& cosineBasis();

/// How the noise's variance follows the brightness: straight between knots, and level beyond them.
struct BrightnessLaw {
    static constexpr std::size_t mostKnots = 10;
    std::vector<std::array<float, 2>> knots{{0, 1}}; ///< brightness, and a factor on the variance

    float at(float brightness) const;
};

/// One component at one scale. The planes are the result with a margin on every side, and their
/// sides are multiples of 4.
struct Layer {
    Plane noisy;
    Plane guide;  ///< empty for lightness itself. The brightness is this one's, or else the noisy
                  ///< one's
    Bins noise{}; ///< the standard deviation in each bin
    BrightnessLaw law;

    Bins biasFor(const StageWeights& stage) const;
    /// One over the noise, and 0 for the mean, which the network does not see.
    Bins scales() const;
};

/// Follows the method on all cores.
void filterBlocks(const Layer& layer, Plane result, const Progress& progress);

} // namespace phasor::denoising
