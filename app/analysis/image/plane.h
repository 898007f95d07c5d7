#pragma once

#include "gpu/platform/memory.h"

#include <cstddef>
#include <vector>

namespace phasor {

/// A view of one channel's floats, top row first.
struct Plane {
    float* data = nullptr;
    int width = 0;
    int height = 0;
    std::size_t stride = 0; ///< floats from one row to the next

    float* row(int y) const { return data + stride * static_cast<std::size_t>(y); }
    Plane part(int x, int y, int partWidth, int partHeight) const {
        return {row(y) + x, partWidth, partHeight, stride};
    }
};

/// One channel's floats, with no gap between rows.
struct Raster {
    int width = 0;
    int height = 0;
    std::vector<float> values;
    double origin = 0; ///< what was taken from an image's samples to make the values

    Raster() = default;
    Raster(int columns, int rows)
        : width(columns), height(rows),
          values(gpu::platform::zeros<float>(static_cast<std::size_t>(columns) * rows)) {}

    float* row(int y) { return values.data() + static_cast<std::size_t>(width) * y; }
    const float* row(int y) const { return values.data() + static_cast<std::size_t>(width) * y; }
    Plane plane() { return {values.data(), width, height, static_cast<std::size_t>(width)}; }
};

} // namespace phasor
