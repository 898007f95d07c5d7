#include "app/pipeline/signal/audio_stream.h"

#include <soxr.h>

namespace phasor {

Voice voiceOf(const Trace& trace, bool isAudio, Extremes original, Extremes own) {
    if (isAudio)
        return {trace};
    const double swing = original.high - original.low;
    return {trace, (own.low + own.high) / 2, swing > 0 ? 1 / swing : 0};
}

double audibleRate(const Signal& signal) {
    const bool audible =
        signal.rate && signal.axisUnit == "s" && *signal.rate >= 500 && *signal.rate <= 384000;
    return audible ? *signal.rate : 8000;
}

AudioStream::AudioStream(std::vector<Voice> voices, double step, int outputs)
    : m_voices(std::move(voices)), m_step(step), m_outputs(outputs) {}

std::size_t AudioStream::mix(std::size_t frames) {
    const std::size_t shared = (m_voices.size() + m_outputs - 1) / m_outputs;
    m_mixed.assign(frames * m_outputs, 0);
    for (std::size_t i = 0; i < m_mixed.size(); ++i)
        for (std::size_t v = m_voices.size() == 1 ? 0 : i % m_outputs; v < m_voices.size();
             v += m_outputs)
            if (const Voice& voice = m_voices[v]; m_next + i / m_outputs < voice.trace.size())
                m_mixed[i] +=
                    static_cast<float>((voice.trace.at(m_next + i / m_outputs) - voice.centre) *
                                       voice.gain / static_cast<double>(shared));
    m_next += frames;
    return frames;
}

double AudioStream::render(double position, std::span<float> frames) {
    if (std::abs(position - m_position) > 0.5) {
        m_resampler = {soxr_create(m_step, 1, m_outputs, nullptr, nullptr, nullptr, nullptr),
                       soxr_delete};
        m_next = std::lround(position);
    }
    soxr_set_input_fn(
        m_resampler.get(),
        [](void* self, soxr_in_t* data, std::size_t wanted) {
            auto& stream = *static_cast<AudioStream*>(self);
            const std::size_t count = stream.mix(wanted);
            *data = stream.m_mixed.data();
            return count;
        },
        this, 0);
    const std::size_t count = frames.size() / m_outputs;
    if (count > 0)
        soxr_output(m_resampler.get(), frames.data(), count);
    for (float& value : frames)
        value = std::clamp(value, -1.0F, 1.0F);
    return m_position = position + m_step * static_cast<double>(count);
}

} // namespace phasor
