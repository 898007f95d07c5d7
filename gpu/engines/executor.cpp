#include "gpu/engines/executor.h"

#include "gpu/engines/cpu/cpu_engine.h"
#include "gpu/gl/context.h"
#include "gpu/plan/compute_passes.h"

#include <bit>

namespace phasor::gpu {

std::string refusal(Engine engine, const Problem& problem) {
    if (problem.factor == Factor::Shader && engine != Engine::Compute)
        return "only the compute engine takes a gain in GLSL";
    if (engine == Engine::Compute || engine == Engine::Cpu)
        return {};
    const std::string name = "the " + std::string(engineName(engine)) + " engine ";
    if (problem.precision == Precision::Double)
        return name + "has no double precision; use compute or cpu";
    if (engine == Engine::Radix2 && problem.size[2] > 1)
        return name + "takes 1D and 2D only; use compute, fragment or cpu";
    for (const std::size_t length : {problem.size[0], problem.size[1]})
        if (engine == Engine::Radix2 && !std::has_single_bit(length))
            return name + "takes powers of two only, not " + std::to_string(length) +
                   "; use compute, fragment or cpu";
    // Its tables hold indices as floats.
    if (engine == Engine::Radix2 && std::max(problem.size[0], problem.size[1]) > 1 << 24)
        return name + "takes axes of at most 2^24 points; use compute, fragment or cpu";
    return {};
}

std::unique_ptr<Executor> makeExecutor(Device& device, Engine engine, const Problem& problem) {
    if (const std::string reason = refusal(engine, problem); !reason.empty())
        throw Unsupported(reason);
    if (engine == Engine::Compute)
        return compute::makeExecutor(device, problem);
    if (engine == Engine::Fragment)
        return fragment::makeExecutor(device, problem);
    if (engine == Engine::Radix2)
        return radix2::makeExecutor(device, problem);
    return cpu::makeExecutor(device, problem);
}

std::size_t preferredPanel(Device& device, Engine engine, const Problem& problem) {
    if (engine == Engine::Compute)
        return computePanel(problem, device.context().info().limits);
    return engine == Engine::Cpu ? cpu::blockColumns : problem.spectrumExtent()[0];
}

} // namespace phasor::gpu
