#pragma once

#include "gpu/mask.h"

#include <array>
#include <cmath>

namespace phasor::live {

enum class SpectrumValue { Magnitude, Power, Phase, Real, Imaginary };

/// A rectangle of a centred spectrum, in cycles per pixel, and the pixels that show it.
struct SpectrumView {
    double left = -0.5;
    double top = -0.5;
    double right = 0.5;
    double bottom = 0.5;
    int width = 0;
    int height = 0;
    int slice = 0; ///< The signed bin along z.

    std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
    bool operator==(const SpectrumView&) const = default;
};

/// The outer edge of the first centred bin, in cycles per pixel.
inline double centredStart(int length) {
    return (-std::floor(length / 2.0) - 0.5) / length;
}

/// Maps values to the range of a colour map.
struct ValueScale {
    enum class Curve { Linear, Logarithmic, SignedLogarithmic };

    Curve curve = Curve::Linear;
    double low = 0;
    double high = 1;
    double knee = 1; ///< A signed logarithm is about linear below this.

    double curved(double value) const;
    bool operator==(const ValueScale&) const = default;
};

struct SpectrumLook {
    ValueScale scale;
    std::array<std::array<float, 4>, 256> colours{}; ///< Red, green, blue and alpha, 0 to 1.
    std::array<float, 4> veil{};                     ///< Laid over what the mask rejects.
};

/// For each pixel, one value of the strongest bin under it, times `scale`. `spectrum` is the
/// packed half spectrum of real data of `shape`.
void sampleSpectrum(gpu::Device& device, gpu::Engine engine, const gpu::Buffer& spectrum,
                    const gpu::Shape& shape, double scale, const SpectrumView& view,
                    SpectrumValue value, gpu::Buffer& values);

/// The mask's gain at the centre of each pixel, in a slice at the frequency `fz`.
void sampleMask(gpu::Device& device, gpu::Engine engine, const gpu::Mask& mask,
                const SpectrumView& view, double fz, gpu::Buffer& gains);

/// Fills `pixels` as a Picture holds them.
void colourSpectrum(gpu::Device& device, gpu::Engine engine, const gpu::Buffer& values,
                    const gpu::Buffer& gains, std::size_t count, const SpectrumLook& look,
                    gpu::Buffer& pixels);

} // namespace phasor::live
