#pragma once

#include "app/data/job.h"

#include <complex>
#include <span>
#include <vector>

namespace phasor {

/// Frames of one length, which the engine transforms in one go.
///
/// A real frame gives bins 0 to length / 2. A complex frame, whose two parts alternate, gives all
/// its bins, centred.
class FrameBatch {
public:
    using Bin = std::complex<float>;

    FrameBatch(std::size_t length, int parts, std::size_t count = 1);

    /// How many of `wanted` frames to transform at once. It is a power of two, so that the engine
    /// needs few plans.
    static std::size_t countFor(std::size_t length, std::size_t wanted);
    static std::size_t binCount(std::size_t length, int parts) {
        return parts == 1 ? length / 2 + 1 : length;
    }
    /// The index of frequency zero.
    static std::size_t zeroBin(std::size_t length, int parts) {
        return parts == 1 ? 0 : length / 2;
    }

    std::size_t count() const { return m_count; }
    std::size_t binCount() const { return binCount(m_length, m_parts); }
    double cyclesPerSample(std::size_t bin) const;

    std::span<float> samples(std::size_t frame = 0) {
        return std::span(m_samples).subspan(frame * m_length * m_parts, m_length * m_parts);
    }
    std::span<Bin> bins(std::size_t frame = 0) {
        return std::span(m_bins).subspan(frame * binCount(), binCount());
    }

    void forward(Job& job);
    void inverse(Job& job);

private:
    std::size_t m_length;
    int m_parts;
    std::size_t m_count;
    std::vector<float> m_samples;
    std::vector<Bin> m_bins;
};

/// |bin|², in double so that neither tiny nor huge units leave its range.
inline double powerOf(FrameBatch::Bin bin) {
    return static_cast<double>(bin.real()) * bin.real() +
           static_cast<double>(bin.imag()) * bin.imag();
}

} // namespace phasor
