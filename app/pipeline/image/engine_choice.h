#pragma once

#include "gpu/device.h"

#include <optional>

namespace phasor {

/// Stays with the engine that last worked, so that one that failed is not tried at every frame.
class EngineChoice {
public:
    gpu::Engine expected(gpu::Device& device, const gpu::Shape& shape) const {
        return holds(device) ? *m_engine
                             : device.choose({shape, gpu::Type::R2C}, gpu::Usage::Resident);
    }

    /// As Device::withFallback.
    void run(gpu::Device& device, const gpu::Shape& shape,
             const std::function<void(gpu::Engine)>& work) {
        if (holds(device)) {
            try {
                work(*m_engine);
                return;
            } catch (const gpu::EngineError&) {
                m_engine.reset();
                if (m_setting != gpu::Engine::Auto)
                    throw;
            }
        }
        m_setting = device.engine();
        device.withFallback({shape, gpu::Type::R2C}, gpu::Usage::Resident, [&](gpu::Engine engine) {
            m_engine = engine;
            work(engine);
        });
    }

private:
    bool holds(const gpu::Device& device) const { return m_engine && m_setting == device.engine(); }

    gpu::Engine m_setting = gpu::Engine::Auto;
    std::optional<gpu::Engine> m_engine;
};

} // namespace phasor
