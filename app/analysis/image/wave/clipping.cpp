#include "app/analysis/image/wave/clipping.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace phasor {

Clipping::Clipping(Plane plane)
    : m_plane(plane), m_lowest(plane.data[0]), m_highest(plane.data[0]) {
    const auto rowOf = [&](int y) { return std::span<const float>(plane.row(y), plane.width); };
    for (int y = 0; y < plane.height; ++y) {
        for (const float value : rowOf(y)) {
            m_lowest = std::min(m_lowest, value);
            m_highest = std::max(m_highest, value);
        }
    }
    // Dither and rounding leave some clipped pixels a level short of the end.
    const float slack = (m_highest - m_lowest) * 1.5F / 255;
    const auto countWithin = [&](float reach, float end) {
        std::size_t count = 0;
        for (int y = 0; y < plane.height; ++y)
            count += std::ranges::count_if(
                rowOf(y), [=](float value) { return std::abs(value - end) <= reach; });
        return count;
    };
    std::size_t total = 0;
    const auto reachAt = [&](float end) {
        const std::size_t exact = countWithin(0, end);
        if (exact < 8)
            return -1.0F;
        const std::size_t near = countWithin(slack, end);
        total += near < 2 * exact ? near : exact;
        return near < 2 * exact ? slack : 0;
    };
    const float lowReach = reachAt(m_lowest);
    const float highReach = reachAt(m_highest);
    // Where nearly all is at the ends, as in a drawing, those values are the picture itself.
    if (total == 0 || total > 0.7 * plane.width * plane.height)
        return;
    m_pixels.reserve(total);
    for (int y = 0; y < plane.height; ++y)
        for (int x = 0; x < plane.width; ++x)
            if (const bool isHigh = m_highest - plane.row(y)[x] <= highReach;
                isHigh || plane.row(y)[x] - m_lowest <= lowReach)
                m_pixels.push_back({x, y, isHigh});
}

void Clipping::fillIn() {
    for (int round = 0; round < 4; ++round) {
        for (Pixel& pixel : m_pixels) {
            float* row = m_plane.row(pixel.y);
            const float around =
                (row[std::max(pixel.x - 1, 0)] + row[std::min(pixel.x + 1, m_plane.width - 1)] +
                 m_plane.row(std::max(pixel.y - 1, 0))[pixel.x] +
                 m_plane.row(std::min(pixel.y + 1, m_plane.height - 1))[pixel.x]) /
                4;
            const float bound = row[pixel.x] - pixel.added;
            row[pixel.x] = pixel.isHigh ? std::max(bound, around) : std::min(bound, around);
            pixel.added = row[pixel.x] - bound;
        }
    }
}

void Clipping::finish(double share) {
    for (const Pixel& pixel : m_pixels) {
        float& value = m_plane.row(pixel.y)[pixel.x];
        value =
            std::clamp(value - static_cast<float>(1 - share) * pixel.added, m_lowest, m_highest);
    }
}

} // namespace phasor
