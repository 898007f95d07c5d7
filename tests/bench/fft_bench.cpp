// Times the OpenGL engines on resident data and checks each result against FFTW. Prints a row a
// job: work, shape, batch, milliseconds and relative L2 error. cufft_bench.py sets cuFFT beside it.

#include "gpu/fft.h"
#include "gpu/gl/context.h"
#include "gpu/masked_inverse.h"
#include "gpu/plan.h"

#include <epoxy/gl.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <future>
#include <random>

using namespace phasor::gpu;

namespace {

std::vector<float> noise(std::size_t count) {
    std::minstd_rand random;
    std::uniform_real_distribution<float> uniform(-1, 1);
    std::vector<float> values(count);
    std::generate(values.begin(), values.end(), [&] { return uniform(random); });
    return values;
}

double relativeError(const std::vector<float>& found, const std::vector<double>& expected) {
    double error = 0;
    double energy = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        error += (found[i] - expected[i]) * (found[i] - expected[i]);
        energy += expected[i] * expected[i];
    }
    return std::sqrt(error / energy);
}

std::vector<double> exactly(Transform what, const std::vector<double>& input) {
    Device cpu(Engine::Cpu);
    what.precision = Precision::Double;
    std::vector<double> output(what.outputBytes() / sizeof(double));
    transform(cpu, what, input, output);
    return output;
}

/// The median, by the GPU's clock, of runs of 20 calls.
double milliseconds(Device& device, const std::function<void()>& work) {
    constexpr int calls = 20;
    const gl::Handle query(device.context(), gl::Kind::Query);
    work(); // It may compile.
    device.finish();
    // An idle card slows its clock and takes a while to recover, so the first half is dropped.
    const auto start = std::chrono::steady_clock::now();
    std::vector<double> times;
    while (times.size() < 2 || std::chrono::steady_clock::now() - start < std::chrono::seconds(1)) {
        glBeginQuery(GL_TIME_ELAPSED, query.id());
        for (int call = 0; call < calls; ++call)
            work();
        glEndQuery(GL_TIME_ELAPSED);
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query.id(), GL_QUERY_RESULT, &nanoseconds);
        times.push_back(static_cast<double>(nanoseconds) / 1e6 / calls);
    }
    times.erase(times.begin(), times.begin() + std::ssize(times) / 2);
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

void report(const char* work, const Transform& what, double time, double error) {
    std::string shape;
    for (const std::size_t length : what.shape)
        shape.append(shape.empty() ? "" : "x").append(std::to_string(length));
    std::printf("%-9s %-10s %6zu %9.4f %8.1e\n", work, shape.c_str(), what.batch, time, error);
    std::fflush(stdout);
}

void timeTransform(Device& device, Engine engine, const char* work, const Transform& what) {
    const std::vector<float> values = noise(what.inputBytes() / sizeof(float));
    auto expected = std::async(std::launch::async, [&] {
        return exactly(what, {values.begin(), values.end()});
    });
    Plan plan(device, what, engine);
    Buffer input = plan.makeInput();
    Buffer output = plan.makeOutput();
    input.write(values);
    const double time = milliseconds(device, [&] { plan.execute(input, output); });
    report(work, what, time, relativeError(output.toVector<float>(), expected.get()));
}

/// The gains come from a buffer, as the peer's do.
void timeMask(Device& device, const Shape& shape) {
    MaskedInverse masked(device, shape, 1, Engine::Compute);
    const std::vector<float> values = noise(elementCount(shape));
    masked.load(0, values);
    const BinLayout& layout = masked.layout();
    std::vector<double> spectrum =
        exactly({.shape = shape, .type = Type::R2C}, {values.begin(), values.end()});
    std::vector<float> gains(layout.size());
    for (std::size_t y = 0; y < layout.rows; ++y)
        for (std::size_t x = 0; x < layout.columns; ++x) {
            const float gain = 500 / (500 + std::hypot<float>(x, std::min(y, layout.rows - y)));
            gains[layout.index(x, y)] = gain;
            for (const std::size_t part : {0, 1})
                spectrum[2 * (y * layout.columns + x) + part] *= gain;
        }
    Buffer gain = masked.makeGain();
    gain.write(gains);
    const double time = milliseconds(device, [&] { masked.apply(gain); });
    const Transform inverse{.shape = shape, .type = Type::C2R};
    report("mask", inverse, time,
           relativeError(masked.result().toVector<float>(), exactly(inverse, spectrum)));
}

} // namespace

int main() try {
    Device device;
    std::printf("# %s, OpenGL %s\n", device.context().info().renderer.c_str(),
                device.context().info().version.c_str());
    if (device.context().info().isSoftware) {
        std::puts("# OpenGL is software here, so there is nothing to measure");
        return 0;
    }
    for (const Shape& shape : {Shape{2048, 2048}, {4096, 4096}, {8192, 8192}, {3000, 4000}})
        timeMask(device, shape);
    for (const Type type : {Type::C2C, Type::R2C})
        for (const Shape& shape : {Shape{1024, 1024},
                                   {2048, 2048},
                                   {4096, 4096},
                                   {8192, 8192},
                                   {1080, 1920},
                                   {3000, 4000},
                                   {4099, 4099}})
            timeTransform(device, Engine::Compute, type == Type::C2C ? "c2c" : "r2c",
                          {.shape = shape, .type = type});
    for (const std::size_t length : {256, 4096, 1 << 20})
        timeTransform(device, Engine::Compute, "c2c",
                      {.shape = {length}, .batch = (1 << 24) / length});
    for (const Engine engine : {Engine::Fragment, Engine::Radix2})
        timeTransform(device, engine, engineName(engine).data(), {.shape = {2048, 2048}});
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
