#include "gpu/gl/pacer.h"

#include <algorithm>
#include <chrono>
#include <epoxy/gl.h>

namespace phasor::gpu::gl {
namespace {

constexpr std::chrono::milliseconds shortestSlice(25);
constexpr std::size_t fewestPoints = 1 << 18;
/// A GPU that has reached this is not timed again.
constexpr std::size_t mostPoints = 1 << 29;

} // namespace

void Pacer::run(std::size_t count, std::size_t points, std::size_t mostItems, const Slice& issue) {
    for (std::size_t first = 0; first < count;) {
        const std::size_t items =
            std::min({count - first, mostItems, std::max<std::size_t>(m_slicePoints / points, 1)});
        // Waiting costs a little, so only slices that are nearly full are timed.
        const bool isTimed = m_slicePoints < mostPoints && 2 * items * points > m_slicePoints;
        if (isTimed)
            glFinish();
        const auto start = std::chrono::steady_clock::now();
        issue(first, items);
        first += items;
        m_unflushedPoints += items * points;
        if (isTimed) {
            glFinish();
            const auto taken = std::chrono::steady_clock::now() - start;
            if (taken < shortestSlice)
                m_slicePoints *= 16 * taken < shortestSlice ? 16 : 2;
            else if (taken > 4 * shortestSlice)
                m_slicePoints = std::max(m_slicePoints / 2, fewestPoints);
        } else if (m_unflushedPoints > m_slicePoints) {
            glFlush(); // Watchdogs time a whole batch of commands.
            m_unflushedPoints = 0;
        }
    }
}

} // namespace phasor::gpu::gl
