#pragma once

#include <complex>
#include <functional>
#include <span>
#include <vector>

namespace phasor::gpu::live {

/// Part of an image that has been shrunk by a whole `factor`, in the shrunken image's pixels.
struct Area {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    int factor = 1;

    static Area whole(int imageWidth, int imageHeight, int factor) {
        return {0, 0, (imageWidth + factor - 1) / factor, (imageHeight + factor - 1) / factor,
                factor};
    }
    std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
    bool contains(const Area& other) const {
        return factor == other.factor && left <= other.left && top <= other.top &&
               left + width >= other.left + other.width && top + height >= other.top + other.height;
    }
    bool operator==(const Area&) const = default;
};

/// Gives `count` pixels of row `y` from column `x` on: in place, or after writing them to `spare`.
using RowSource = std::function<const float*(int x, int y, int count, float* spare)>;

/// Shrinks interleaved pixels under a tent twice as wide as the factor, which lets through little
/// moire. Beyond the image, its edge pixels repeat. `rows` is called from several threads.
std::vector<float> reduce(const RowSource& rows, int width, int height, int channels,
                          const Area& area);

/// What reduce() multiplies a frequency by, in cycles per pixel, along one axis. Its phase is that
/// at the first of the samples that a pixel stands for.
std::complex<double> tentResponse(int factor, double frequency);

} // namespace phasor::gpu::live
