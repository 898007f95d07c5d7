#pragma once

#include "app/data/image.h"

#include <array>

namespace phasor {

/// Pages of an image that are transformed together.
struct Pages {
    int first = 0;
    int count = 1;
    int stride = 1;

    int operator[](int index) const { return first + index * stride; }
    int indexOf(int page) const { return (page - first) / stride; }
    bool operator==(const Pages&) const = default;
};

/// What the samples of some pages are like, holes aside.
struct Levels {
    /// Subtracted before samples become floats, so that a large offset costs no precision.
    /// The other members are relative to it.
    double origin = 0;
    std::array<float, 4> means{};
    float lowest = 0; ///< over the colour channels
    float highest = 0;
    std::size_t missing = 0; ///< colour samples that are holes
    bool operator==(const Levels&) const = default;
};

Levels measureLevels(const Image& image, Pages pages);

/// Converts `count` interleaved pixels, from (x, y) on, to floats relative to `origin`. Holes
/// become NaN.
void readPixels(const Image& image, int page, int x, int y, int count, double origin, float* out);

/// Vectorises where std::isfinite does not.
inline bool isFiniteSample(float value) {
    return value - value == 0; // NOLINT(misc-redundant-expression)
}

} // namespace phasor
