#include "gpu/engines/executor.h"

#include "gpu/engines/cpu/cpu_engine.h"

#include <bit>

namespace phasor::gpu {

std::string refusal(Engine engine, const Job& job) {
    if (job.factor == Factor::Shader && engine != Engine::Compute)
        return "only the compute engine takes a gain in GLSL";
    if (engine == Engine::Compute || engine == Engine::Cpu)
        return {};
    const std::string name = "the " + std::string(engineName(engine)) + " engine ";
    if (job.precision == Precision::Double)
        return name + "has no double precision; use compute or cpu";
    if (engine == Engine::Radix2 && job.size[2] > 1)
        return name + "takes 1D and 2D only; use compute, fragment or cpu";
    for (const std::size_t length : {job.size[0], job.size[1]})
        if (engine == Engine::Radix2 && !std::has_single_bit(length))
            return name + "takes powers of two only, not " + std::to_string(length) +
                   "; use compute, fragment or cpu";
    return {};
}

std::unique_ptr<Executor> makeExecutor(Device& device, Engine engine, const Job& job) {
    if (const std::string reason = refusal(engine, job); !reason.empty())
        throw Unsupported(reason);
    if (engine != Engine::Cpu)
        throw Unsupported("this build has no " + std::string(engineName(engine)) + " engine");
    return cpu::makeExecutor(device, job);
}

std::size_t preferredPanel(Device&, Engine engine, const Job& job) {
    return engine == Engine::Cpu ? cpu::blockColumns : job.spectrumExtent()[0];
}

} // namespace phasor::gpu
