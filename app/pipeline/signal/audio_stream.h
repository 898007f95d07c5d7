#pragma once

#include "app/measure/signal/envelope.h"

struct soxr;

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
    /// From any other position than that, it starts afresh.
    double render(double position, std::span<float> frames);

private:
    /// The next frames at the traces' own rate.
    std::size_t mix(std::size_t frames);

    std::vector<Voice> m_voices;
    double m_step;
    std::size_t m_outputs;
    std::shared_ptr<soxr> m_resampler;
    double m_position = -1;
    std::size_t m_next = 0;
    std::vector<float> m_mixed;
};

} // namespace phasor
