#pragma once

#include "app/pipeline/image/engine_choice.h"
#include "app/pipeline/image/live_frame.h"
#include "app/steps/mask/image/planes.h"

namespace phasor {

/// Draws an image's windowed spectrum under a mask. Zooming and recolouring repeat no transform.
class LiveSpectrum {
public:
    LiveSpectrum(Image image, gpu::Device& device, live::Viewer viewer)
        : m_image(std::move(image)), m_pool(device, viewer) {}

    /// Whether draw() has no transform to do, or only a small one.
    bool isReady(const LiveRequest& request, const gpu::Device& device) const;
    bool isQuick(const LiveRequest& request) const;
    SpectrumFrame draw(const LiveRequest& request, const Levels& levels, Job& job);

private:
    /// All that the transform depends on.
    struct Subject {
        Pages pages;
        ImageSettings::Colour colour;
        Window window;
        gpu::Engine setting;
        bool operator==(const Subject&) const = default;
    };

    Subject subjectOf(const LiveRequest& request, const gpu::Device& device) const;
    void transform(const Subject& subject, const Levels& levels, gpu::Engine engine, Job& job);
    gpu::Buffer windowedPlane(const Subject& subject, const Levels& levels, Job& job);

    Image m_image;
    live::PicturePool m_pool;
    EngineChoice m_choice;
    std::optional<Subject> m_subject;
    gpu::Engine m_engine = gpu::Engine::Auto;
    gpu::Shape m_shape;
    double m_scale = 1;
    gpu::Buffer m_onGpu;
    std::shared_ptr<const SpectrumProbe> m_probe;

    gpu::Buffer m_values, m_gains, m_pixels;
    std::optional<SpectrumFrame> m_drawn;
};

} // namespace phasor
