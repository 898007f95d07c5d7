#pragma once

#include "gpu/buffer.h"
#include "gpu/gl/handle.h"

namespace phasor::gpu::gl {

/// A 2D texture with one level, nearest filtering and clamped edges.
class Texture {
public:
    Texture() = default;
    /// `format` is GL_{R,RG,RGBA}{8,16,16F,32F}. `texels`, if given, are packed, and are floats for
    /// both float depths. Throws Unsupported over the size limit and DeviceError without memory.
    Texture(Context& context, unsigned format, std::size_t width, std::size_t height,
            const void* texels = nullptr);

    unsigned id() const { return m_handle.id(); }
    int width() const { return m_width; }
    int height() const { return m_height; }
    void bind(int unit) const;

private:
    Handle m_handle;
    int m_width = 0;
    int m_height = 0;
};

/// Up to eight GL_RG32F layers that one pass draws to at once, read as a sampler2DArray.
class LayeredTexture {
public:
    LayeredTexture() = default;
    LayeredTexture(Context& context, std::size_t width, std::size_t height, std::size_t layers);

    void bind(int unit) const;
    /// Runs the program in use on the first `rows` rows of the first `layers` layers.
    void draw(Context& context, std::size_t layers, std::size_t rows) const;

private:
    Handle m_handle;
    Handle m_framebuffer;
    int m_width = 0;
};

/// Lets a shader read a Buffer as a samplerBuffer, which OpenGL 3.3 has.
class BufferTexture {
public:
    explicit BufferTexture(Context& context)
        : m_context(&context), m_handle(context, Kind::Texture) {}

    /// `format` is as for Texture. Throws Unsupported for a buffer over the device's limit.
    void bind(int unit, const Buffer& buffer, unsigned format) const;

private:
    Context* m_context;
    Handle m_handle;
};

/// Throws Unsupported unless a BufferTexture of this format can reach so many bytes.
void requireBufferTexels(const Context& context, std::size_t bytes, unsigned format);

/// Makes `target` the framebuffer for drawing and reading, with blending and all tests off.
void bindTarget(Context& context, const Texture& target);

/// Runs the program in use once for each texel of `target`, or of its first `rows` rows.
void drawPass(Context& context, const Texture& target, int rows = -1);

} // namespace phasor::gpu::gl
