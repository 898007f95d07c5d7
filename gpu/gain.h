#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

// A gain is one real factor for each bin of a half spectrum. Bins are not centred: x runs from 0
// to width/2, and y and z run over their whole axes with the negative frequencies second.

namespace phasor::gpu {

/// A box of bins.
struct BinBlock {
    std::size_t x = 0, y = 0, z = 0;
    std::size_t columns = 1, rows = 1, slices = 1;
};

/// Fills in the gains of a block, x fastest and z slowest. Called from several threads at once.
using GainFunction = std::function<void(const BinBlock& block, std::span<float> gains)>;

/// A gain that the compute engine evaluates as it reads each bin.
struct GainShader {
    /// GLSL 4.30 that defines `float gain(ivec3 bin)`, with any uniforms and helpers. It may use
    /// `#include`, every uniform-block binding and texture unit, and storage bindings from 4 up.
    /// Global names that begin with `fft` or `FFT_` are taken. Each distinct text is compiled once.
    std::string source;
    /// Called with the program in use, to set its uniforms and bind what it reads.
    std::function<void(unsigned program)> bind;
};

/// Where bins lie in a resident half spectrum: in panels of adjacent columns, each panel row-major
/// and the last one padded. In 1D the index is x.
struct BinLayout {
    std::size_t columns = 1, rows = 1, slices = 1;
    std::size_t panel = 1; ///< Columns in a panel.

    std::size_t index(std::size_t x, std::size_t y = 0, std::size_t z = 0) const {
        return ((x / panel * slices + z) * rows + y) * panel + x % panel;
    }
    /// Bins in a buffer, padding included.
    std::size_t size() const { return (columns + panel - 1) / panel * panel * rows * slices; }
    /// GLSL 3.30 defining `int binIndex(ivec3 bin)` and its inverse `ivec3 binAt(int index)`, whose
    /// x is `columns` or more in the padding.
    std::string glsl() const;
};

} // namespace phasor::gpu
