#include "gpu/engines/device_state.h"

#include <algorithm>

namespace phasor::gpu {

Plan& cachedPlan(Device& device, const Transform& transform, Engine engine) {
    auto& plans = device.state().plans;
    const auto found = std::ranges::find_if(plans, [&](const Plan& plan) {
        return plan.engine() == engine && plan.transform() == transform;
    });
    if (found != plans.end()) {
        plans.splice(plans.begin(), plans, found);
    } else {
        trimPlans(device);
        plans.emplace_front(device, transform, engine);
    }
    return plans.front();
}

void trimPlans(Device& device) {
    constexpr std::size_t mostPlans = 32;
    constexpr std::size_t mostBytes = 512 << 20;
    auto& plans = device.state().plans;
    std::size_t count = 0;
    std::size_t bytes = 0;
    plans.erase(std::ranges::find_if(plans,
                                     [&](const Plan& plan) {
                                         const Transform& kept = plan.transform();
                                         bytes += kept.inputBytes() + kept.outputBytes();
                                         return ++count > mostPlans || bytes > mostBytes;
                                     }),
                plans.end());
}

} // namespace phasor::gpu
