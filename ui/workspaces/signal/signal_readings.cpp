#include "ui/workspaces/signal/signal_readings.h"

#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

SignalReadings::SignalReadings(SignalModel& model)
    : m_model(model), m_lane(model.addLane(tr("Measuring"), [this] {
          forget();
          measure();
      })) {}

void SignalReadings::clear() {
    m_lane.cancel();
    m_values.reset();
}

std::vector<std::size_t> SignalReadings::delayChannels() const {
    constexpr std::size_t mostDelays = 3;
    const AnalyserSettings& settings = m_model.settings();
    std::vector<std::size_t> others;
    for (const std::size_t c : settings.visible)
        if (c != settings.channel && others.size() < mostDelays)
            others.push_back(c);
    return others;
}

void SignalReadings::measure() {
    const SharedTraces& traces = m_model.front();
    const Request wanted{traces ? traces->serial() : 0, m_model.settings().channel,
                         m_model.stretch(), delayChannels()};
    if (wanted == m_asked)
        return;
    constexpr std::size_t costOverSpectrum = 16;
    constexpr std::size_t quickSamples = std::size_t{1} << 17;
    const bool waits = !traces || m_model.shouldWait(costOverSpectrum * wanted.stretch.size());
    const bool otherChannels = wanted.channel != m_asked.channel || wanted.others != m_asked.others;
    // Numbers that belong to something else are worse than none, unless they are about to go.
    if (waits || otherChannels || wanted.stretch.size() > quickSamples) {
        clear();
        emit changed();
    }
    m_asked = waits ? Request() : wanted;
    if (waits)
        return;
    m_lane.run(
        [traces, wanted, rate = m_model.axes().rate](Job& job) {
            std::vector<Trace> others;
            others.reserve(wanted.others.size());
            for (const std::size_t c : wanted.others)
                others.push_back(traces->trace(c));
            return takeReadings(traces->trace(wanted.channel), others, rate, wanted.stretch, job);
        },
        [this](Readings readings) {
            m_values = std::move(readings);
            emit changed();
        });
}

} // namespace phasor
