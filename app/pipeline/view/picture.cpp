#include "app/pipeline/view/picture.h"

#include "gpu/gl/context.h"
#include "gpu/gl/sharing.h"

#include <epoxy/gl.h>

#include <algorithm>

namespace phasor::live {

void Picture::markDrawn() const {
    if (texture() == 0)
        return;
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush(); // Another context can wait only for a fence that has been sent.
    glDeleteSync(static_cast<GLsync>(m_drawnFence.exchange(fence)));
}

PicturePool::~PicturePool() {
    for (const auto& picture : m_textures)
        if (void* fence = picture->m_drawnFence.exchange(nullptr);
            fence && gpu::gl::sharesWithWidgets())
            glDeleteSync(static_cast<GLsync>(fence));
}

std::shared_ptr<Picture> PicturePool::freeTexture() {
    const auto free = std::ranges::find_if(
        m_textures, [](const auto& picture) { return picture.use_count() == 1; });
    if (free == m_textures.end())
        return m_textures.emplace_back(std::make_shared<Picture>());
    if (auto* fence = static_cast<GLsync>((*free)->m_drawnFence.exchange(nullptr))) {
        glWaitSync(fence, 0, GL_TIMEOUT_IGNORED);
        glDeleteSync(fence);
    }
    return *free;
}

PicturePointer PicturePool::publish(const gpu::Buffer& pixels, int width, int height) {
    gpu::gl::Context* context = pixels.onHost() ? nullptr : &m_device.context();
    const bool shared =
        m_viewer == Viewer::OpenGl && context != nullptr && gpu::gl::sharesWithWidgets() &&
        static_cast<std::size_t>(std::max(width, height)) <= context->info().limits.textureSize;
    const std::shared_ptr<Picture> picture = shared ? freeTexture() : std::make_shared<Picture>();
    picture->m_width = width;
    picture->m_height = height;
    if (!shared) {
        picture->m_pixels.resize(static_cast<std::size_t>(width) * height);
        pixels.read(picture->m_pixels);
        return picture;
    }
    if (picture->m_texture.width() != width || picture->m_texture.height() != height)
        picture->m_texture = gpu::gl::Texture(*context, GL_RGBA8, width, height);
    picture->m_texture.bind(0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixels.glBuffer());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
    // Waiting here, not in the widget, also keeps frames from piling up in the driver.
    context->finish();
    return picture;
}

} // namespace phasor::live
