#pragma once

#include "app/data/progress.h"

namespace phasor {

namespace gpu {
class Device;
} // namespace gpu

/// What analysis code runs with: this thread's device, whose engine the user chose, and progress.
struct Job : Progress {
    explicit Job(gpu::Device& jobDevice, Progress progress = {})
        : Progress(std::move(progress)), device(jobDevice) {}

    gpu::Device& device;
};

} // namespace phasor
