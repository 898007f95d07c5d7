#pragma once

#include "app/analysis/signal/envelope.h"

namespace phasor {

/// One trace as a loudspeaker gets it: (value - centre) * gain.
struct Voice {
    Trace trace;
    double centre = 0;
    double gain = 1;
};

/// Recordings play at their own level. Other data, which spans `original`, is brought to half of
/// full scale; `own` is the span of `trace` itself.
Voice voiceOf(const Trace& trace, bool isAudio, Extremes original, Extremes own);

/// The samples a second at which a signal is played: its own rate where that can be heard.
double audibleRate(const Signal& signal);

/// Renders traces for a sound device of another rate and channel count.
class AudioStream {
public:
    /// `step` is the traces' rate over the device's. Voices go to the outputs in turn, and a lone
    /// one to all.
    AudioStream(std::vector<Voice> voices, double step, int outputs);

    /// Fills interleaved frames from sample `position` on, and returns the position after them.
    double render(double position, std::span<float> frames) const;

private:
    double valueAt(const Voice& voice, double position) const;

    std::vector<Voice> m_voices;
    double m_step;
    std::size_t m_outputs;
    std::vector<double> m_kernel; ///< one side of a windowed sinc
};

} // namespace phasor
