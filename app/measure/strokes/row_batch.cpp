#include "app/measure/strokes/row_batch.h"

#include "app/data/limits.h"
#include "gpu/fft.h"

#include <bit>

namespace phasor {
namespace {

/// Rounds up to three significant bits, so that one more stroke seldom needs a new plan.
std::size_t paddedCount(std::size_t rows) {
    const std::size_t unit = std::max<std::size_t>(std::bit_floor(rows) / 4, 1);
    return (rows + unit - 1) / unit * unit;
}

} // namespace

RowBatch::RowBatch(std::span<const std::size_t> lengths) {
    std::map<std::size_t, std::size_t> counts;
    double values = 0;
    for (const std::size_t length : lengths) {
        m_places.push_back({length, length * counts[length]++});
        values += static_cast<double>(length);
    }
    if (values > 1e7)
        checkFreeMemory(2 * values * sizeof(Value));
    for (const auto& [length, count] : counts)
        m_groups[length].resize(length * paddedCount(count));
}

std::span<RowBatch::Value> RowBatch::row(std::size_t index) {
    const Place& place = m_places[index];
    return std::span(m_groups.at(place.length)).subspan(place.offset, place.length);
}

std::span<const RowBatch::Value> RowBatch::row(std::size_t index) const {
    const Place& place = m_places[index];
    return std::span(m_groups.at(place.length)).subspan(place.offset, place.length);
}

void RowBatch::transform(gpu::Direction direction, Job& job) {
    for (auto& [length, values] : m_groups) {
        job.checkCancelled();
        if (length > 1)
            gpu::transform(job.device,
                           {.shape = {length},
                            .direction = direction,
                            .batch = values.size() / length,
                            .inPlace = true},
                           values, values);
    }
}

} // namespace phasor
