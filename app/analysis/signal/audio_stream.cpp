#include "app/analysis/signal/audio_stream.h"

#include <cmath>
#include <numbers>

namespace phasor {
namespace {

constexpr int kernelLobes = 12;
constexpr int pointsPerLobe = 1024;

} // namespace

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
    : m_voices(std::move(voices)), m_step(step), m_outputs(outputs),
      m_kernel(kernelLobes * pointsPerLobe + 2) {
    m_kernel[0] = 1;
    for (int i = 1; i < kernelLobes * pointsPerLobe; ++i) {
        const double angle = std::numbers::pi * i / pointsPerLobe;
        m_kernel[i] = std::sin(angle) / angle * std::pow(std::cos(angle / (2 * kernelLobes)), 2);
    }
}

double AudioStream::valueAt(const Voice& voice, double position) const {
    const auto size = static_cast<std::ptrdiff_t>(voice.trace.size());
    if (m_step == 1) {
        const auto n = static_cast<std::ptrdiff_t>(position);
        return n < size ? (voice.trace.at(n) - voice.centre) * voice.gain : 0;
    }
    // A wider kernel keeps what the device cannot play from folding back.
    const double width = std::max(1.0, m_step);
    const auto first = static_cast<std::ptrdiff_t>(std::ceil(position - kernelLobes * width));
    const auto last = static_cast<std::ptrdiff_t>(std::floor(position + kernelLobes * width));
    double sum = 0;
    for (std::ptrdiff_t n = std::max<std::ptrdiff_t>(first, 0); n <= std::min(last, size - 1);
         ++n) {
        const double lobes = std::abs(static_cast<double>(n) - position) / width;
        sum += (voice.trace.at(n) - voice.centre) * m_kernel[std::lround(lobes * pointsPerLobe)];
    }
    return sum * voice.gain / width;
}

double AudioStream::render(double position, std::span<float> frames) const {
    const std::size_t count = frames.size() / m_outputs;
    const std::size_t shared = (m_voices.size() + m_outputs - 1) / m_outputs;
    for (std::size_t frame = 0; frame < count; ++frame, position += m_step)
        for (std::size_t output = 0; output < m_outputs; ++output) {
            double sum = 0;
            for (std::size_t v = m_voices.size() == 1 ? 0 : output; v < m_voices.size();
                 v += m_outputs)
                sum += valueAt(m_voices[v], position) / static_cast<double>(shared);
            frames[frame * m_outputs + output] = static_cast<float>(std::clamp(sum, -1.0, 1.0));
        }
    return position;
}

} // namespace phasor
