#pragma once

#include "app/data/plane.h"
#include <memory>

namespace phasor::denoising {

/// Blocks of 8 pixels cannot see coarse blotches, so the picture is also denoised at a half and at
/// a quarter of its size.
inline constexpr int scaleCount = 3;

/// Samples with the method's margin around them.
class Padded {
public:
    /// Its samples are not set. The room that it has is used again.
    void resize(int width, int height);

    Plane all() const { return m_all; }
    Plane inner() const;
    /// Mirrors the inner samples into the margin.
    void fillMargin() const;
    /// Becomes the means of the 2 x 2 samples of `fine`, with its margin filled.
    void shrinkFrom(Plane fine);

private:
    std::unique_ptr<float[]> m_values;
    std::size_t m_room = 0;
    Plane m_all;
};

/// Gives `fine` the low frequencies of `coarse`, which is half its size.
void takeLowFrequencies(Plane fine, Plane coarse, Padded& spare);

/// Into [0, length), repeating the edge sample.
int reflected(int index, int length);

} // namespace phasor::denoising
