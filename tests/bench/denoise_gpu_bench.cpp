// Denoise of 24 megapixels of grey, from host memory and back, on each engine that suits it here.

#include "app/steps/denoise/denoise_image.h"
#include "gpu/device.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>

namespace {

using namespace phasor;

Raster noisyPicture() {
    Raster picture(6000, 4000);
    std::minstd_rand random(1);
    std::normal_distribution<float> noise(0, 25);
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x)
            picture.row(y)[x] = (x / 97 + y / 61) % 3 * 60.0F + (x + y) % 50 + noise(random);
    return picture;
}

/// Prints the median time, and returns the result.
Raster timeEngine(gpu::Device& device, gpu::Engine engine, const Raster& noisy, int runs) {
    device.setEngine(engine);
    Job job(device);
    Raster result;
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        result = noisy;
        const auto start = std::chrono::steady_clock::now();
        denoise(std::array{result.plane()}, {}, job);
        times.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
                .count());
    }
    std::ranges::sort(times);
    std::printf("Denoise, 6000 x 4000 grey, %-9s %8.1f ms (median of %d)",
                gpu::engineName(engine).data(), times[runs / 2], runs);
    return result;
}

} // namespace

int main() try {
    gpu::Device device;
    const Raster noisy = noisyPicture();
    const Raster expected = timeEngine(device, gpu::Engine::Cpu, noisy, 3);
    std::puts("");
    if (device.liveEngine() == gpu::Engine::Cpu) {
        std::puts("There is no hardware GPU here.");
        return 0;
    }
    bool agrees = true;
    for (const gpu::EngineStatus& status : device.engines()) {
        if (!status.available ||
            (status.engine != gpu::Engine::Compute && status.engine != gpu::Engine::Fragment))
            continue;
        const Raster result = timeEngine(device, status.engine, noisy,
                                         status.engine == gpu::Engine::Compute ? 21 : 3);
        double squares = 0;
        for (std::size_t i = 0; i < result.values.size(); ++i)
            squares += std::pow(result.values[i] - expected.values[i], 2);
        const double difference = std::sqrt(squares / static_cast<double>(result.values.size()));
        std::printf(", RMS %.1e from cpu, on %s\n", difference, status.renderer.c_str());
        agrees = agrees && difference < 0.01;
    }
    return agrees ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
