#pragma once

#include "gpu/plan.h"
#include "gpu/platform/gl_platform.h"

#include <list>
#include <map>

namespace phasor::gpu {

struct DeviceState {
    DeviceOptions options;
    Engine lastEngine = Engine::Auto;
    std::function<bool()> isCancelled;
    std::vector<std::string> notices;

    std::unique_ptr<gl::Platform> platform; ///< Until the context takes it over.
    std::shared_ptr<gl::Context> context;
    std::string contextProblem;
    /// For each engine that has been examined, why it cannot be used; empty if it can.
    std::map<Engine, std::string> problems;
    /// Seconds that the GPU would have saved so far, had it been set up.
    double forgoneSeconds = 0;

    std::list<Plan> plans; ///< Of the one-call functions, latest first.
};

/// Calls `build` with a working engine: `engine`, or for Auto the device's with its fallbacks.
void planOn(Device& device, Engine engine, const Transform& transform,
            const std::function<void(Engine)>& build);

/// A plan kept by the device. It lasts until the next call.
Plan& cachedPlan(Device& device, const Transform& transform, Engine engine);

/// Drops the oldest kept plans until the rest are few and small.
void trimPlans(Device& device);

} // namespace phasor::gpu
