#pragma once

#include "app/data/job.h"
#include "app/measure/signal/trace.h"

namespace phasor {

/// The part of the time-frequency plane to measure, and on what grid.
struct SpectrogramView {
    double firstSample = 0; ///< the left edge
    double lastSample = 1;
    double low = 0; ///< the bottom edge, in cycles per sample
    double high = 0.5;
    bool logarithmic = false; ///< rows are evenly spaced in the logarithm of frequency
    int columns = 1;
    int rows = 1;
    std::size_t frameLength = 0; ///< 0 picks one that suits the view
    bool operator==(const SpectrogramView&) const = default;
};

struct Spectrogram {
    SpectrogramView view; ///< with the frame length that was used
    /// In dB, where a sine of amplitude 1 reads 0; row by row, the highest frequency first. Each is
    /// the greatest of the frames and bins in its cell, so a click or a faint line is never lost.
    std::vector<float> levels;
    float highest = 0;
    float floor = 0; ///< a level that a tenth of the cells lie below

    float at(int column, int row) const { return levels[row * view.columns + column]; }
    /// None outside the view.
    std::optional<float> levelAt(double sample, double cyclesPerSample) const;
};

/// Hann frames, each less its mean if the trace is real.
Spectrogram measureSpectrogram(const Trace& trace, SpectrogramView view, Job& job);

} // namespace phasor
