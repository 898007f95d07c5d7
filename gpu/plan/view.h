#pragma once

#include "gpu/gain.h"

#include <array>
#include <cstddef>

namespace phasor::gpu {

/// Inside the library every array has four axes, fastest first: x, y, z and the batch item.
using Index4 = std::array<std::size_t, 4>;
inline constexpr int itemAxis = 3;

constexpr std::size_t ceilDiv(std::size_t value, std::size_t divisor) {
    return (value + divisor - 1) / divisor;
}
constexpr std::size_t roundUp(std::size_t value, std::size_t multiple) {
    return ceilDiv(value, multiple) * multiple;
}
constexpr std::size_t product(const Index4& extent) {
    return extent[0] * extent[1] * extent[2] * extent[3];
}

/// Maps an element's coordinates to its place in a buffer. Every layout is one of these, so engines
/// need know nothing of padding, transposing or centring. Distances count scalars.
struct View {
    Index4 extent{1, 1, 1, 1};
    Index4 stride{};
    Index4 shift{}; ///< Element i is stored at (i + shift) mod extent.
    bool complex = true;
    std::size_t real = 0; ///< From an element's offset to its real part.
    std::size_t imag = 1;
    std::size_t panel = 0; ///< If not 0, an axis is cut into panels this wide, `panelStride` apart.
    int panelAxis = 0;     ///< x or y.
    std::size_t panelStride = 0;

    static View packed(const Index4& extent, bool complex);
    /// Complex, in panels: along x as in BinLayout, and along y with the roles of x and y
    /// exchanged.
    static View panelled(const Index4& extent, std::size_t panel, int axis = 0);

    std::size_t offset(int axis, std::size_t index) const {
        index += shift[axis];
        index -= index >= extent[axis] ? extent[axis] : 0;
        if (axis == panelAxis && panel != 0)
            return index / panel * panelStride + index % panel * stride[axis];
        return index * stride[axis];
    }
    std::size_t offset(const Index4& at) const {
        return offset(0, at[0]) + offset(1, at[1]) + offset(2, at[2]) + offset(3, at[3]);
    }

    std::size_t scalarsPerElement() const { return complex ? 2 : 1; }
    /// The size of the smallest buffer that holds it.
    std::size_t scalars() const;
    bool hasGaps() const { return scalars() != product(extent) * scalarsPerElement(); }
    bool isInterleaved() const { return complex && real == 0 && imag == 1; }
    /// Neighbours in x are neighbours in memory, within a panel and either side of a shift.
    bool hasDenseRows() const {
        return stride[0] == scalarsPerElement() && (!complex || isInterleaved());
    }
    /// Interleaved at even offsets, so that shaders can move each element as one vector.
    bool holdsPairs() const;
    bool operator==(const View&) const = default;
};

} // namespace phasor::gpu
