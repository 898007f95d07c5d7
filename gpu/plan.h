#pragma once

#include "gpu/buffer.h"
#include "gpu/device.h"
#include "gpu/transform.h"

#include <memory>

namespace phasor::gpu {

class Executor;

/// A transform made ready for one engine. Planning compiles and allocates; executing only issues
/// passes, and on OpenGL returns before they have run.
class Plan {
public:
    /// Auto follows the device's engine. Throws Unsupported, with the reason, where a named engine
    /// cannot run the transform.
    Plan(Device& device, Transform transform, Engine engine = Engine::Auto);
    ~Plan();
    Plan(Plan&&) noexcept;
    Plan& operator=(Plan&&) noexcept;

    const Transform& transform() const { return m_transform; }
    /// Never Auto.
    Engine engine() const { return m_engine; }

    /// Buffers of the right size where this plan runs. Any others are copied there and back.
    Buffer makeInput() const;
    Buffer makeOutput() const;

    /// Out of place. The input is kept, by C2R too, and so are the gaps in a strided output.
    void execute(const Buffer& input, Buffer& output);
    /// For a transform that is `inPlace`.
    void execute(Buffer& data);
    /// For a transform that is `multiplied`.
    void execute(const Buffer& input, const Buffer& factor, Buffer& output);

private:
    void run(const Buffer& input, const Buffer* factor, Buffer& output);

    Device* m_device;
    Transform m_transform;
    Engine m_engine;
    std::size_t m_inputBytes;
    std::size_t m_outputBytes;
    std::unique_ptr<Executor> m_executor;
};

} // namespace phasor::gpu
