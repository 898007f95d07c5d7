#pragma once

#include "gpu/device.h"
#include "gpu/gl/texture.h"

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace phasor::live {

/// A finished picture, top row first, in red, green, blue and alpha bytes. It is either a texture
/// that every context of Qt's share group can draw, or pixels on the host.
class Picture {
public:
    int width() const { return m_width; }
    int height() const { return m_height; }
    /// 0 for a picture on the host.
    unsigned texture() const { return m_texture.id(); }
    const std::vector<std::uint32_t>& pixels() const { return m_pixels; }

    /// Call with a context current, after drawing the texture and before letting go of the
    /// picture, so that it is not overwritten while the GPU still reads it.
    void markDrawn() const;

private:
    friend class PicturePool;

    int m_width = 0;
    int m_height = 0;
    gpu::gl::Texture m_texture;
    std::vector<std::uint32_t> m_pixels;
    mutable std::atomic<void*> m_drawnFence = nullptr;
};

using PicturePointer = std::shared_ptr<const Picture>;

/// What will draw the pictures.
enum class Viewer {
    OpenGl, ///< Pictures that are made on the GPU stay there.
    Host,
};

/// Hands out pictures, and reuses the textures of those that nobody holds any more.
class PicturePool {
public:
    PicturePool(gpu::Device& device, Viewer viewer) : m_device(device), m_viewer(viewer) {}
    ~PicturePool();
    PicturePool(const PicturePool&) = delete;
    PicturePool& operator=(const PicturePool&) = delete;

    /// The picture that `pixels` holds, complete by the time it is returned.
    PicturePointer publish(const gpu::Buffer& pixels, int width, int height);

private:
    std::shared_ptr<Picture> freeTexture();

    gpu::Device& m_device;
    Viewer m_viewer;
    std::vector<std::shared_ptr<Picture>> m_textures;
};

/// Packs channels from 0 to 1 as a Picture holds them.
inline std::uint32_t packColour(float red, float green, float blue, float alpha) {
    const auto byte = [](float value) {
        const float scaled = value * 255 + 0.5F;
        return static_cast<std::uint32_t>(scaled > 0 ? (scaled < 255 ? scaled : 255) : 0);
    };
    return byte(red) | byte(green) << 8 | byte(blue) << 16 | byte(alpha) << 24;
}

} // namespace phasor::live
