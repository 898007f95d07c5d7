#pragma once

#include "gpu/buffer.h"
#include "gpu/device.h"
#include "gpu/transform.h"

#include <memory>

namespace phasor::gpu {

/// A transform made ready for one engine. Planning compiles and allocates; executing only issues
/// passes, and on OpenGL returns before they have run.
class Plan {
public:
    /// Auto follows the device's engine. Throws Unsupported, with the reason, where a named engine
    /// cannot run the transform.
    Plan(Device& device, const Transform& transform, Engine engine = Engine::Auto);
    ~Plan();
    Plan(Plan&&) noexcept;
    Plan& operator=(Plan&&) noexcept;

    const Transform& transform() const;
    /// Never Auto.
    Engine engine() const;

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
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace phasor::gpu
