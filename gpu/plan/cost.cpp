#include "gpu/plan/cost.h"

#include <algorithm>
#include <cmath>

namespace phasor::gpu {
namespace {

constexpr double secondsPerPointAndStage = 0.25e-9; // FFTW in single precision, on one core.
constexpr double bluesteinPenalty = 4;
constexpr double pointsPerCore = 1 << 17;
constexpr double mostUsefulCores = 8; // Beyond this, memory is the limit.
constexpr double roundTripSeconds = 30e-6;
constexpr double busBytesPerSecond = 8e9;

double oneCoreSeconds(const Problem& problem) {
    double stages = 1;
    for (int axis = 0; axis < itemAxis; ++axis) {
        const std::size_t length = problem.size[axis];
        stages += std::log2(length) * (fastLength(length) == length ? 1 : bluesteinPenalty);
    }
    const double width = problem.precision == Precision::Double ? 2 : 1;
    return product(problem.spectrumExtent()) * stages * width * secondsPerPointAndStage;
}

} // namespace

Cost estimateCost(const Problem& problem, int cores) {
    const double usable = std::clamp(product(problem.size) / pointsPerCore, 1.0,
                                     std::clamp<double>(cores, 1, mostUsefulCores));
    const double bytes =
        (problem.input.scalars() + problem.output.scalars()) * problem.scalarBytes();
    return {.cpu = oneCoreSeconds(problem) / usable,
            .gpu = roundTripSeconds + bytes / busBytesPerSecond};
}

bool repaysDispatch(const Problem& problem) {
    return oneCoreSeconds(problem) > roundTripSeconds;
}

} // namespace phasor::gpu
