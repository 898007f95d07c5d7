// Times smoothing 1,000 jittered strokes, half of them open: once from the points, and again with
// a new cut-off, as during a drag.   Usage: stroke_bench [ENGINE]

#include "app/data/quantile.h"
#include "app/steps/mask/strokes/stroke_smoother.h"
#include "gpu/device.h"
#include "tests/support/stroke_shapes.h"

#include <chrono>
#include <cstdio>
#include <ctime>

namespace {

using namespace phasor;

/// Medians, in milliseconds.
struct StrokeTiming {
    double wall;
    double processor;
};

StrokeTiming timeStrokes(int rounds, const std::function<void(int)>& work) {
    std::vector<double> wall;
    std::vector<double> processor;
    for (int round = 0; round < rounds; ++round) {
        const auto started = std::chrono::steady_clock::now();
        const std::clock_t ticks = std::clock();
        work(round);
        processor.push_back(1e3 * static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC);
        wall.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started)
                .count());
    }
    return {medianOf(wall), medianOf(processor)};
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const auto engine = gpu::parseEngine(argc > 1 ? argv[1] : "auto");
    if (!engine) {
        std::fputs("usage: stroke_bench [auto|compute|fragment|radix2|cpu]\n", stderr);
        return 2;
    }
    gpu::Device device(*engine);
    Job job(device);
    const test::Curve curves[] = {test::circleAt, test::flowerAt, test::spiralAt, test::waveAt};
    std::puts("points  first ms  again ms  again, all cores' ms  share of 30 ms  engine");
    for (const int points : {100, 200, 400}) {
        std::vector<Stroke> strokes(1000);
        for (unsigned i = 0; i < strokes.size(); ++i)
            strokes[i] = test::jittered(test::sampled(curves[i % 4], points, i % 4 < 2), 1.5, i);
        const Recipe automatic = test::automaticLowPass();
        const StrokeTiming first = timeStrokes(
            5, [&](int) { StrokeSmoother(strokes, automatic, job).apply(automatic, job); });
        const StrokeSmoother smoother(strokes, automatic, job);
        const StrokeTiming again = timeStrokes(21, [&](int round) {
            smoother.apply(test::lowPass({60.0 + 4 * round, "px"}), job);
        });
        std::printf("%6d  %8.1f  %8.1f  %20.1f  %14.2f  %s\n", points, first.wall, again.wall,
                    again.processor, again.wall / 30,
                    std::string(gpu::engineName(device.lastEngine())).c_str());
    }
}
