#pragma once

#include "app/measure/signal/frame_batch.h"
#include "app/measure/signal/trace.h"

namespace phasor {

/// Hann-tapered frames of a trace, which is mirrored at its ends.
class FrameReader {
public:
    FrameReader(const Trace& trace, std::size_t length);
    /// From now on the trace ends where `stretch` does, and is read less its mean there.
    void isolate(Stretch stretch);

    const std::vector<double>& taper() const { return m_taper; }
    /// What white noise of variance 1 gives as the mean power of a bin.
    double energy() const { return 0.375 * static_cast<double>(m_taper.size()); }

    /// Fills and transforms the first `count` frames of `batch`; frame i is centred on `centre(i)`.
    void transform(FrameBatch& batch, std::size_t count,
                   const std::function<std::ptrdiff_t(std::size_t)>& centre, Job& job) const;

private:
    void read(std::ptrdiff_t centre, std::span<float> frame) const;

    Trace m_trace;
    std::vector<double> m_taper;
    Stretch m_stretch;
    double m_means[2] = {};
};

/// A change to the short-time spectrum, in frames that overlap by three quarters.
struct ShortTimeEdit {
    std::size_t frameLength = 0; ///< a power of two, at least 4
    Stretch stretch;             ///< only frames that touch it are visited
    bool isolated = false;   ///< nothing outside the stretch is read or changed, nor is its mean
    std::size_t context = 0; ///< how many frames at each end of a batch are only there to be read
    /// Replaces the first `count` frames' bins with what is to be taken away from them. The first
    /// is centred on sample `firstCentre`, and each next one a quarter of a frame later.
    std::function<void(FrameBatch& batch, std::size_t count, std::ptrdiff_t firstCentre)> removal;
};

/// Edits in place. Samples under frames from which nothing is taken keep their exact value.
void editShortTime(Channel& channel, const ShortTimeEdit& edit, Job& job);

} // namespace phasor
