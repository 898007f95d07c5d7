#pragma once

#include "gpu/buffer.h"
#include "gpu/device.h"
#include "gpu/plan/problem.h"

#include <memory>

namespace phasor::gpu {

/// Buffers are where the engine works, and large enough.
struct Operands {
    const Buffer& input;
    Buffer& output;
    const Buffer* factor = nullptr;
    const GainFunction* gainFunction = nullptr;
    const GainShader* gainShader = nullptr;
};

/// One engine's passes for one problem.
class Executor {
public:
    virtual ~Executor() = default;
    virtual void run(const Operands& operands) = 0;
};

/// Why `engine` does not offer the problem on any device; empty if it does.
std::string refusal(Engine engine, const Problem& problem);

/// Throws EngineError. Does not ask whether the engine passed its self-test.
std::unique_ptr<Executor> makeExecutor(Device& device, Engine engine, const Problem& problem);

/// The panel width in which `engine` inverts a resident half spectrum fastest.
std::size_t preferredPanel(Device& device, Engine engine, const Problem& problem);

namespace compute {
std::unique_ptr<Executor> makeExecutor(Device& device, const Problem& problem);
}
namespace fragment {
std::unique_ptr<Executor> makeExecutor(Device& device, const Problem& problem);
}
namespace radix2 {
std::unique_ptr<Executor> makeExecutor(Device& device, const Problem& problem);
}

} // namespace phasor::gpu
