#pragma once

#include "gpu/device.h"
#include "tests/support/images.h"
#include "tests/support/recipes.h"

#include <gmock/gmock.h>

namespace phasor::test {

/// Runs on each engine that takes any size.
class OnEngines : public testing::TestWithParam<gpu::Engine> {
protected:
    static gpu::Device& deviceFor(gpu::Engine engine) {
        // Never destroyed, as its context would outlive the application.
        static auto* device = new gpu::Device;
        device->setEngine(engine);
        return *device;
    }
    Image filtered(const Image& image, const Recipe& recipe) {
        return test::resultOf<Image>(recipe, image, job);
    }

    Job job{deviceFor(GetParam())};
};

inline std::string nameOfEngine(const testing::TestParamInfo<gpu::Engine>& info) {
    return std::string(gpu::engineName(info.param));
}

#define ON_GENERAL_ENGINES(Suite)                                                                  \
    INSTANTIATE_TEST_SUITE_P(                                                                      \
        Engines, Suite,                                                                            \
        testing::Values(gpu::Engine::Compute, gpu::Engine::Fragment, gpu::Engine::Cpu),            \
        nameOfEngine)

inline Band lowPass(double cutoff, Rolloff::Curve curve = Rolloff::Curve::Gaussian) {
    return {.high = {cutoff}, .rolloff = {curve}};
}

inline Recipe recipeOf(const Action& shape, Border border = Border::Auto) {
    return {.steps = {{shape}}, .border = border};
}

} // namespace phasor::test
