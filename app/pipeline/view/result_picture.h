#pragma once

#include "app/pipeline/view/reduce.h"
#include "gpu/buffer.h"
#include "gpu/device.h"

#include <array>

namespace phasor::live {

/// One filtered plane, and how it relates to red, green and blue.
struct ResultPlane {
    const gpu::Buffer* values = nullptr;
    float offset = 0;              ///< Added to the values.
    std::array<float, 3> reads{};  ///< The plane as a sum of the channels.
    std::array<float, 3> writes{}; ///< How a change in the plane reaches the channels.
};

/// Filtered planes, and where the image lies in them.
struct ResultPlanes {
    std::vector<ResultPlane> planes; ///< Up to three; with none, the result is the original.
    int width = 0;
    int height = 0;
    std::size_t first = 0;  ///< The index of the top left sample.
    std::size_t stride = 0; ///< From one row to the next.
    Area area;              ///< What the picture shows of them.
};

struct ResultLook {
    float black = 0;
    float white = 1;
    bool removed = false; ///< Shows the original minus the result.
    float gamma = 1;
};

/// Fills `pixels` with original + effect x (filtered - original), as a Picture holds them.
/// For each pixel, `original` has red, green, blue and opacity, and `effect` one float.
void drawResult(gpu::Device& device, gpu::Engine engine, const gpu::Buffer& original,
                const gpu::Buffer& effect, const ResultPlanes& filtered, const ResultLook& look,
                gpu::Buffer& pixels);

} // namespace phasor::live
