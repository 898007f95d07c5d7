#pragma once

#include "gpu/platform/memory.h"

#include <Eigen/Core>
#include <cstddef>
#include <span>
#include <vector>

namespace phasor {

using Floats = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// A vector or a span as one of Eigen's arrays.
template <class Range>
auto arrayOf(Range&& values) {
    using Value = std::ranges::range_value_t<Range>;
    return Eigen::Array<Value, Eigen::Dynamic, 1>::Map(values.data(), std::ssize(values));
}

/// A view of one channel's floats, top row first. Unlike a Map, it can be pointed elsewhere.
struct Plane {
    float* data = nullptr;
    int width = 0;
    int height = 0;
    std::size_t stride = 0; ///< floats from one row to the next

    float* row(int y) const { return data + stride * static_cast<std::size_t>(y); }
    auto array() const { return Floats::Map(data, height, width, Eigen::OuterStride<>(stride)); }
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
    template <class Values>
    explicit Raster(const Eigen::ArrayBase<Values>& from) : Raster(from.cols(), from.rows()) {
        array() = from;
    }

    Eigen::Map<Floats> array() { return {values.data(), height, width}; }
    Eigen::Map<const Floats> array() const { return {values.data(), height, width}; }
    float* row(int y) { return values.data() + static_cast<std::size_t>(width) * y; }
    const float* row(int y) const { return values.data() + static_cast<std::size_t>(width) * y; }
    Plane plane() { return {values.data(), width, height, static_cast<std::size_t>(width)}; }
};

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

} // namespace phasor
