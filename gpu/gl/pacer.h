#pragma once

#include <cstddef>
#include <functional>

namespace phasor::gpu::gl {

/// Hands long work to the GPU in slices of about a twentieth of a second, by its measured speed.
/// A system resets a GPU that is busy for two seconds, and what has been issued cannot be
/// cancelled.
class Pacer {
public:
    using Slice = std::function<void(std::size_t first, std::size_t count)>;

    /// Calls `issue` for consecutive slices of `count` items, at most `mostItems` at a time. An
    /// item costs about as much as `points` values of a pass of an FFT.
    void run(std::size_t count, std::size_t points, std::size_t mostItems, const Slice& issue);

    std::size_t slicePoints() const { return m_slicePoints; }

private:
    std::size_t m_slicePoints = 1 << 22;
    std::size_t m_unflushedPoints = 0;
};

} // namespace phasor::gpu::gl
