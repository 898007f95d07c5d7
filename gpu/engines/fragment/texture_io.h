#pragma once

#include "gpu/engines/executor.h"
#include "gpu/gl/program.h"
#include "gpu/gl/texture.h"

// Between buffers and textures with no more than OpenGL 3.3, for the fragment and radix2 engines.

namespace phasor::gpu::fragment {

/// The texture units of the passes.
enum Unit { ResultUnit, TableUnit, SourceUnit, FactorUnit };

/// How arrays wrap into the rows of textures (fragment/texels.glsl).
struct TextureRows {
    /// About square for `texels`. Throws Unsupported if no texture can hold them.
    TextureRows(const gl::Context& context, std::size_t texels);

    std::size_t width() const { return std::size_t{1} << bits; }
    std::size_t height(std::size_t texels) const { return ceilDiv(texels, width()); }

    int bits;
};

void setUnsigned(const gl::Program& program, const std::string& name, std::size_t value);
void setUnsigned(const gl::Program& program, const std::string& name, const Index4& values);

/// 1 at `axis` and 0 elsewhere.
Index4 unitVector(int axis);

/// The distances along each axis of a packed array, in elements.
inline Index4 packedStrides(const Index4& extent) {
    return View::packed(extent, false).stride;
}

/// Feeds fragment/source.glsl.
class SourceReader {
public:
    SourceReader(gl::Context& context, const Problem& problem);

    /// A pass that does not read the source gets the defines of a default Problem.
    static gl::Defines defines(const Problem& problem);
    /// `program` is in use.
    void bind(const gl::Program& program, const Operands& operands) const;

private:
    View m_view;
    Factor m_factor;
    gl::BufferTexture m_data;
    gl::BufferTexture m_factorData;
};

/// Runs fragment/store.frag.glsl and copies its texels to the output, a strip at a time.
class TargetWriter {
public:
    TargetWriter(gl::Context& context, const View& view, const TextureRows& rows, bool layered);

    /// For the uniforms that say where the results lie.
    const gl::Program& program() const { return *m_program; }
    /// program() is in use, and the results are bound to ResultUnit.
    void write(gl::Context& context, Buffer& output, double scale) const;

private:
    struct Digit {
        std::size_t stride = 1;
        std::size_t extent = 1;
        Index4 axis{};
    };
    static std::vector<Digit> digitsOf(const View& view);

    View m_view;
    TextureRows m_rows;
    std::size_t m_texels;
    std::vector<Digit> m_digits;
    gl::ProgramPtr m_program;
    gl::Texture m_strip;
    gl::BufferTexture m_oldData;
};

} // namespace phasor::gpu::fragment
