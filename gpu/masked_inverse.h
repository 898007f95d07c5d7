#pragma once

#include "gpu/buffer.h"
#include "gpu/device.h"
#include "gpu/gain.h"

#include <memory>
#include <span>

namespace phasor::gpu {

/// Live filtering of real float planes of one to three axes: transforms each plane once, keeps the
/// half spectra resident, and inverts them under any gain without changing them.
///
/// To survive a failing engine, build and load it inside Device::withFallback.
class MaskedInverse {
public:
    /// Auto follows the device's engine.
    MaskedInverse(Device& device, const Shape& shape, std::size_t planes = 1,
                  Engine engine = Engine::Auto);
    ~MaskedInverse();
    MaskedInverse(MaskedInverse&&) noexcept;
    MaskedInverse& operator=(MaskedInverse&&) noexcept;

    /// Never Auto.
    Engine engine() const;
    const Shape& shape() const;
    std::size_t planes() const;
    const BinLayout& layout() const;

    /// Transforms one plane of packed, row-major values.
    void load(std::size_t plane, std::span<const float> values);
    void load(std::size_t plane, const Buffer& values);

    /// Says that only the first `rows` of a 2D result will be read, as where the rest is padding.
    /// The compute engine then spares itself the others.
    void needOnlyRows(std::size_t rows);

    /// Room for one float a bin, in layout().
    Buffer makeGain() const;

    /// Inverts every plane, with the gain fused into the first pass.
    void apply(const Buffer& gain);
    /// On cpu the gains are never stored; on OpenGL they are evaluated on the host and uploaded.
    void apply(const GainFunction& gain);
    /// Compute only. Costs no trip through memory.
    void apply(const GainShader& gain);

    /// Interleaved complex floats in layout(), unscaled.
    const Buffer& spectrum(std::size_t plane = 0) const;
    /// Packed, row-major floats from the last apply(). Loading the plane may overwrite them.
    const Buffer& result(std::size_t plane = 0) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// Filters one plane in place, once, on the device's engine with the fallback chain. On cpu it
/// needs next to no memory beside the plane itself.
void filter(Device& device, std::span<float> plane, const Shape& shape, const GainFunction& gain);

} // namespace phasor::gpu
