#include "gpu/gl/texture.h"

#include "gpu/gl/context.h"

#include <epoxy/gl.h>

#include <numeric>

namespace phasor::gpu::gl {
namespace {

struct TexelFormat {
    GLenum internal;
    GLenum channels;
    GLenum type;
    std::size_t bytes;
};

TexelFormat texelFormat(GLenum internal) {
    constexpr std::array<TexelFormat, 12> formats{{
        {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
        {GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2},
        {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
        {GL_R16, GL_RED, GL_UNSIGNED_SHORT, 2},
        {GL_RG16, GL_RG, GL_UNSIGNED_SHORT, 4},
        {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8},
        {GL_R16F, GL_RED, GL_FLOAT, 2},
        {GL_RG16F, GL_RG, GL_FLOAT, 4},
        {GL_RGBA16F, GL_RGBA, GL_FLOAT, 8},
        {GL_R32F, GL_RED, GL_FLOAT, 4},
        {GL_RG32F, GL_RG, GL_FLOAT, 8},
        {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    }};
    for (const TexelFormat& format : formats)
        if (format.internal == internal)
            return format;
    throw InvalidArgument("texture format " + std::to_string(internal) + " is not offered");
}

void prepareDrawing(Context& context, int width, int height) {
    glBindVertexArray(context.shared(Kind::VertexArray));
    glViewport(0, 0, width, height);
    for (const GLenum setting : {GL_BLEND, GL_SCISSOR_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD,
                                 GL_COLOR_LOGIC_OP, GL_PROGRAM_POINT_SIZE})
        glDisable(setting);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void drawRows(Context& context, std::size_t width, std::size_t rows, std::size_t layers) {
    glEnable(GL_SCISSOR_TEST);
    context.pacer().run(rows, width * layers, rows, [=](std::size_t first, std::size_t count) {
        glScissor(0, static_cast<GLint>(first), static_cast<GLsizei>(width),
                  static_cast<GLsizei>(count));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    });
    glDisable(GL_SCISSOR_TEST);
}

} // namespace

Texture::Texture(Context& context, unsigned format, std::size_t width, std::size_t height,
                 const void* texels)
    : m_width(static_cast<int>(width)), m_height(static_cast<int>(height)) {
    const std::size_t limit = context.info().limits.textureSize;
    if (width > limit || height > limit)
        throw Unsupported("a texture of " + std::to_string(width) + " x " + std::to_string(height) +
                          " is over this GPU's limit of " + std::to_string(limit) + " a side");
    const TexelFormat texel = texelFormat(format);
    m_handle = Handle(context, Kind::Texture, width * height * texel.bytes);
    bind(0);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (const GLenum setting :
         {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES})
        glPixelStorei(setting, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), m_width, m_height, 0, texel.channels,
                 texel.type, texels);
    context.check("making a texture of " + mebibytes(m_handle.bytes()));
}

void Texture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, id());
    glBindSampler(unit, 0);
}

LayeredTexture::LayeredTexture(Context& context, std::size_t width, std::size_t height,
                               std::size_t layers)
    : m_handle(context, Kind::Texture, width * height * layers * texelFormat(GL_RG32F).bytes),
      m_framebuffer(context, Kind::Framebuffer), m_width(static_cast<int>(width)) {
    bind(0);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D_ARRAY, filter, GL_NEAREST);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RG32F, m_width, height, layers, 0, GL_RG, GL_FLOAT,
                 nullptr);
    glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer.id());
    for (std::size_t layer = 0; layer < layers; ++layer)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + layer, m_handle.id(), 0,
                                  layer);
    context.check("making a texture of " + mebibytes(m_handle.bytes()));
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Unsupported("this GPU cannot draw to layers of floats");
}

void LayeredTexture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, m_handle.id());
    glBindSampler(unit, 0);
}

void LayeredTexture::draw(Context& context, std::size_t layers, std::size_t rows) const {
    std::vector<GLenum> attachments(layers);
    std::iota(attachments.begin(), attachments.end(), GL_COLOR_ATTACHMENT0);
    glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer.id());
    glDrawBuffers(layers, attachments.data());
    prepareDrawing(context, m_width, static_cast<int>(rows));
    drawRows(context, m_width, rows, layers);
}

void BufferTexture::bind(int unit, const Buffer& buffer, unsigned format) const {
    requireBufferTexels(*m_context, buffer.bytes(), format);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, m_handle.id());
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.glBuffer());
}

void requireBufferTexels(const Context& context, std::size_t bytes, unsigned format) {
    const std::size_t limit = context.info().bufferTexels * texelFormat(format).bytes;
    if (bytes > limit)
        throw Unsupported("a buffer of " + mebibytes(bytes) + " is over this GPU's limit of " +
                          mebibytes(limit));
}

void bindTarget(Context& context, const Texture& target) {
    glBindFramebuffer(GL_FRAMEBUFFER, context.shared(Kind::Framebuffer));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.id(), 0);
    prepareDrawing(context, target.width(), target.height());
}

void drawPass(Context& context, const Texture& target, int rows) {
    bindTarget(context, target);
    if (rows >= 0)
        glViewport(0, 0, target.width(), rows);
    drawRows(context, target.width(), rows >= 0 ? rows : target.height(), 1);
}

} // namespace phasor::gpu::gl
