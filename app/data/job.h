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

    /// As Progress::part, on the same device.
    Job stage(double from, double to) const { return Job(device, part(from, to)); }

    gpu::Device& device;
};

/// The stage of `job` that is one of `count` equal steps.
inline Job stepOf(const Job& job, std::size_t step, std::size_t count) {
    const auto steps = static_cast<double>(count);
    return job.stage(static_cast<double>(step) / steps, static_cast<double>(step + 1) / steps);
}

} // namespace phasor
