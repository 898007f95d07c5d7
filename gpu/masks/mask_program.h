#pragma once

#include "gpu/mask.h"

#include <functional>

namespace phasor::gpu::masks {

/// One step of a compiled mask. shaders/live/mask.glsl reads the same eight floats.
struct MaskStep {
    enum class Kind { Band, Fan, Strip, Notch, Paint, Erase, EndLayer };

    float kind = 0;
    /// Band: 1/low², 1/high² (0 for none), the order (0 Gaussian, -1 ideal) and, with two edges,
    /// 1/(high - low)², with their geometric mean for a radius. Fan and Strip: the
    /// direction's cosine and sine, and `from`. Notch, Paint and Erase: both ends. EndLayer: the
    /// strength, and 1 if inverted.
    float a = 0, b = 0, c = 0, d = 0;
    float radius = 0;
    float softness = 0;
    float level = 0; ///< The magnitude that a notch lowers to.

    Kind type() const { return static_cast<Kind>(static_cast<int>(kind)); }
    bool isLocal() const { return type() >= Kind::Notch && type() <= Kind::Erase; }
    /// The distance beyond which the step rejects less than a float can show.
    float reach() const;
};

/// A mask as a flat list, with mirror partners and aliases written out.
using MaskProgram = std::vector<MaskStep>;

/// `levels` has a magnitude for each notch that lowers to its surroundings, in order, or is empty.
MaskProgram compileMask(const Mask& mask, std::span<const float> levels = {});

/// Evenly spaced frequencies. Indices from `wrap` on stand for negative ones, as in a DFT.
struct FrequencyAxis {
    std::size_t count = 1;
    double first = 0;
    double step = 0;
    std::size_t wrap = std::numeric_limits<int>::max();

    static FrequencyAxis ofDft(std::size_t length, double spacing);
    float at(std::size_t index) const {
        const double turns = index < wrap ? 0 : static_cast<double>(count);
        return static_cast<float>(first + (static_cast<double>(index) - turns) * step);
    }
};

struct FrequencyGrid {
    FrequencyAxis x, y, z;

    /// The half spectrum of real data.
    static FrequencyGrid ofHalfSpectrum(const Shape& shape, const Spacing& spacing);
};

using MagnitudeFunction = std::function<float(std::size_t x, std::size_t y, std::size_t z)>;

/// The gains of a block of the grid, on the host. Only steps with a level call `magnitude`.
void evaluateMask(const MaskProgram& program, const FrequencyGrid& grid, const BinBlock& block,
                  std::span<float> gains, const MagnitudeFunction& magnitude = {});

/// The gains of the whole grid in `layout`, on an OpenGL engine. Only steps with a level read
/// `spectra`, which have that layout too.
void renderMask(Device& device, Engine engine, const MaskProgram& program,
                const FrequencyGrid& grid, const BinLayout& layout, Buffer& gains,
                std::span<const Buffer* const> spectra = {});

/// How much of a frequency a shape rejects, given (distance / half-width)².
float edgeProfile(float ratioSquared, float softness);

} // namespace phasor::gpu::masks
