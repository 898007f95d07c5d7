#pragma once

#include <cstddef>
#include <functional>

namespace phasor::gpu {

/// Splits [0, count) into ranges of at least `grain` items and runs them on all cores.
/// The first exception is rethrown once every range has ended.
void parallelFor(std::size_t count, std::size_t grain,
                 const std::function<void(std::size_t begin, std::size_t end)>& body);

/// The same, for a `body` that takes one index at a time.
template <class Body>
void parallelForEach(std::size_t count, std::size_t grain, const Body& body) {
    parallelFor(count, grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index)
            body(index);
    });
}

} // namespace phasor::gpu
