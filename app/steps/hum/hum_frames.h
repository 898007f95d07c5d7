#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

#include <Eigen/Core>

namespace phasor {

/// The complex amplitude of each harmonic (a column) in each frame (a row).
struct Harmonics {
    Eigen::ArrayXXcf values;
    Eigen::ArrayXXf floor; ///< the power that other frequencies may have leaked into each
};

/// One part of a channel in Hann frames of four cycles of a hum, which overlap by half. A `track`
/// is the hum's phase at their middles, in radians ahead of the nominal frequency.
class HumFrames {
public:
    /// Silent padding is left out. `channel` must outlive the frames.
    HumFrames(const Channel& channel, int part, double cyclesPerSample);

    Eigen::Index count() const { return m_count; }
    double cyclesPerSample() const { return m_frequency; }
    double cyclesPerFrame() const { return m_frequency * static_cast<double>(m_hop); }

    /// In a unit of its own, which subtract() shares.
    Harmonics measure(const Eigen::ArrayXd& track, int harmonics, Job& job) const;
    /// Takes the harmonics from a copy of the channel.
    void subtract(const Eigen::ArrayXXcf& amplitudes, const Eigen::ArrayXd& track, Channel& target,
                  Job& job) const;

private:
    /// Where a sample lies in a table of two cycles, from 0 to 1.
    double placeOf(const Eigen::ArrayXd& track, std::size_t sample) const;

    Trace m_trace;
    int m_part;
    double m_frequency;
    std::size_t m_hop;
    Stretch m_stretch;
    Eigen::Index m_count = 0;
    double m_unit = 1;
};

} // namespace phasor
