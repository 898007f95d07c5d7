#pragma once

#include "app/steps/mask/strokes/jump_basis.h"

#include <complex>
#include <span>
#include <vector>

namespace phasor {

/// The part of a stroke that is not periodic and smooth, and so must go round the mask.
///
/// The transform joins an open stroke's end to its start, with a jump in position, direction,
/// curvature and their rates; a corner is a jump in direction. Each jump spreads over the spectrum
/// in a known way, and its size is fitted by least squares to the harmonics that the mask
/// rejects. Taking the jumps out before masking and putting them back after leaves the ends as
/// curved, and the corners as sharp, as they were.
class Trend {
public:
    using Spectrum = std::span<const std::complex<float>>;

    /// None: for a closed stroke without corners.
    Trend() = default;
    /// For an even number of samples, with corners at the given ones.
    Trend(std::size_t length, bool open, std::span<const std::size_t> corners)
        : m_basis(length, open, corners) {}

    /// Multiplies harmonics k and -k by `gains[k]`, and gives the trend `gains[0]`. Harmonic 0 is
    /// copied.
    void mask(Spectrum spectrum, std::span<const double> gains,
              std::span<std::complex<float>> masked, const Progress& progress) const;

    /// For each of the rising `cutoffs`, the power above it that the trend does not explain.
    std::vector<double> powerAbove(Spectrum spectrum, std::span<const std::size_t> cutoffs,
                                   const Progress& progress) const;

private:
    JumpBasis m_basis;
};

} // namespace phasor
