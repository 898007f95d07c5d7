#include "app/measure/signal/frame_batch.h"

#include "gpu/fft.h"

#include <algorithm>
#include <bit>

namespace phasor {

FrameBatch::FrameBatch(std::size_t length, int parts, std::size_t count)
    : m_length(length), m_parts(parts), m_count(count), m_samples(length * parts * count),
      m_bins(binCount() * count) {}

std::size_t FrameBatch::countFor(std::size_t length, std::size_t wanted) {
    constexpr std::size_t batchSamples = std::size_t{1} << 19;
    return std::min(std::bit_ceil(wanted),
                    std::bit_floor(std::max<std::size_t>(1, batchSamples / length)));
}

double FrameBatch::cyclesPerSample(std::size_t bin) const {
    return (static_cast<double>(bin) - static_cast<double>(zeroBin(m_length, m_parts))) /
           static_cast<double>(m_length);
}

void FrameBatch::forward(Job& job) {
    job.checkCancelled();
    gpu::transform(job.device,
                   {.shape = {m_length},
                    .type = m_parts == 1 ? gpu::Type::R2C : gpu::Type::C2C,
                    .batch = m_count,
                    .centred = m_parts == 2},
                   m_samples, m_bins);
}

void FrameBatch::inverse(Job& job) {
    job.checkCancelled();
    gpu::transform(job.device,
                   {.shape = {m_length},
                    .type = m_parts == 1 ? gpu::Type::C2R : gpu::Type::C2C,
                    .direction = gpu::Direction::Inverse,
                    .batch = m_count,
                    .centred = m_parts == 2},
                   m_bins, m_samples);
}

} // namespace phasor
