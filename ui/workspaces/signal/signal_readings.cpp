#include "ui/workspaces/signal/signal_readings.h"

#include "app/measure/signal/band_rms.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

SignalReadings::SignalReadings(SignalModel& model)
    : m_model(model), m_lane(model.addLane(tr("Measuring"),
                                           [this] {
                                               forget();
                                               measure();
                                           })),
      m_bandLane(model.addLane(tr("Measuring the band"), [this] {
          m_bandAsked.reset();
          measureBand();
      })) {}

void SignalReadings::measureBand() {
    const SharedTraces& traces = m_model.front();
    const auto& [a, b] = m_model.settings().cursors;
    std::optional<BandRequest> wanted;
    if (traces && a && b)
        wanted = {traces->serial(), m_model.settings().channel, m_model.stretch(),
                  std::min(*a, *b) / m_model.axes().rate, std::max(*a, *b) / m_model.axes().rate};
    if (std::exchange(m_bandAsked, wanted) == wanted)
        return;
    m_bandLane.cancel();
    m_bandRms.reset();
    emit changed();
    if (wanted)
        m_bandLane.run(
            [traces, band = *wanted](Job& job) {
                const Trace trace = traces->trace(band.channel);
                // On a real signal's two-sided plot, a band and its mirror image are the same.
                const bool mirrors = trace.parts() == 1 && band.low < 0;
                return measureBandRms(trace, band.stretch,
                                      mirrors ? std::max(-band.high, 0.0) : band.low,
                                      mirrors ? std::max(-band.low, band.high) : band.high, job);
            },
            [this](double rms) {
                m_bandRms = rms;
                emit changed();
            });
}

void SignalReadings::clear() {
    m_lane.cancel();
    m_values.clear();
}

void SignalReadings::measure() {
    measureBand();
    const SharedTraces& traces = m_model.front();
    const Request wanted{traces ? traces->serial() : 0, m_model.settings().channel,
                         m_model.stretch(), m_model.settings().visible};
    if (wanted == m_asked)
        return;
    constexpr std::size_t costOverSpectrum = 16;
    constexpr std::size_t quickSamples = std::size_t{1} << 17;
    const bool waits = !traces || m_model.shouldWait(costOverSpectrum * m_model.stretch().size());
    const bool otherChannels =
        get<1>(wanted) != get<1>(m_asked) || get<3>(wanted) != get<3>(m_asked);
    // Numbers that belong to something else are worse than none, unless they are about to go.
    if (waits || otherChannels || m_model.stretch().size() > quickSamples) {
        clear();
        emit changed();
    }
    m_asked = waits ? Request() : wanted;
    if (waits)
        return;
    m_lane.run([traces, subject = m_model.subject(m_model.shown())](
                   Job& job) { return liveReadings(subject(job), job); },
               [this](std::vector<Quantity> readings) {
                   m_values = std::move(readings);
                   emit changed();
               });
}

} // namespace phasor
