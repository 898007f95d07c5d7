#include "gpu/engines/self_test.h"

#include "gpu/engines/executor.h"
#include "gpu/gl/context.h"

#include <numbers>
#include <random>

namespace phasor::gpu {
namespace {

using Values = SelfTestValues;

/// Written so that NaN fails.
bool agree(const Values& found, const Values& expected) {
    double error = 0;
    double energy = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        error += std::norm(found[i] - expected[i]);
        energy += std::norm(expected[i]);
    }
    return error <= 1e-11 * energy;
}

std::string selfTestEngine(Device& device, Engine engine) {
    // Long enough that several warps meet in shared memory.
    const std::size_t length = engine == Engine::Radix2 ? 64 : 960;
    const auto executor = makeExecutor(device, engine, makeProblem({.shape = {length}}));
    Buffer input(device, engine, length * sizeof(Values::value_type));
    Buffer output(device, engine, input.bytes());
    return selfTest(length, [&](const Values& values) {
        input.write(values);
        executor->run({input, output});
        return output.toVector<Values::value_type>();
    });
}

} // namespace

std::string selfTest(std::size_t length, const std::function<Values(const Values&)>& spectrumOf) {
    Values impulse(length);
    impulse[0] = 1;
    if (!agree(spectrumOf(impulse), Values(length, 1)))
        return "its self-test gave a wrong spectrum for an impulse";

    std::minstd_rand random;
    std::uniform_real_distribution<float> uniform(-1, 1);
    Values noise(length);
    for (auto& value : noise)
        value = {uniform(random), uniform(random)};
    const Values spectrum = spectrumOf(noise);

    Values changed(length);
    Values expected(length);
    for (std::size_t i = 0; i < length; ++i) {
        changed[i] = 3.0F * noise[i] + 20.0F * impulse[i];
        expected[i] = 3.0F * spectrum[i] + 20.0F;
    }
    if (!agree(spectrumOf(changed), expected))
        return "its self-test found that it is not linear";

    for (std::size_t i = 0; i < length; ++i) {
        changed[(i + 1) % length] = noise[i];
        expected[i] =
            std::complex<double>(spectrum[i]) * std::polar(1.0, -2 * std::numbers::pi * i / length);
    }
    if (!agree(spectrumOf(changed), expected))
        return "its self-test gave wrong phases for a shift";
    return {};
}

std::string selfTestOnce(Device& device, Engine engine) {
    const gl::DiskCache& cache = device.context().diskCache();
    const std::string key = "self-test " + std::string(engineName(engine));
    if (cache.read(key))
        return {};
    try {
        std::string problem = selfTestEngine(device, engine);
        if (problem.empty())
            cache.write(key, "passed");
        return problem;
    } catch (const EngineError& error) {
        return error.what();
    }
}

} // namespace phasor::gpu
