#include "ui/workspaces/signal/signal_readings.h"

#include "app/measure/signal/band_rms.h"
#include "ui/workspaces/signal/signal_model.h"

namespace phasor {

namespace {

Stretch stretchOf(const Curve& curve, const SignalModel& model) {
    return curve.look.role == CurveLook::Role::OtherFile ? Stretch() : model.stretch();
}

} // namespace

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
    const std::optional<Curve> curve = m_model.measuredCurve();
    const SharedTraces traces = curve ? curve->traces : nullptr;
    const auto& [a, b] = m_model.settings().cursors;
    std::optional<BandRequest> wanted;
    if (curve && a && b && !m_model.settings().options.envelope)
        wanted = {traces->serial(),
                  curve->channel,
                  stretchOf(*curve, m_model),
                  std::min(*a, *b) / curve->rate,
                  std::max(*a, *b) / curve->rate,
                  m_model.settings().options.conditioning};
    if (std::exchange(m_bandAsked, wanted) == wanted)
        return;
    m_bandLane.cancel();
    m_bandRms.reset();
    emit changed();
    if (wanted)
        m_bandLane.run(
            [traces, band = *wanted](Job& job) {
                const Trace own = traces->trace(band.channel);
                const Channel conditioned =
                    band.conditioning.acts() ? ConditioningGain(band.conditioning, traces->signal(),
                                                                own, band.stretch, job)
                                                   .applied(own, band.stretch, job)
                                             : Channel();
                const Trace trace = band.conditioning.acts() ? Trace(conditioned) : own;
                // On a real signal's two-sided plot, a band and its mirror image are the same.
                const bool mirrors = trace.parts() == 1 && band.low < 0;
                return measureBandRms(trace, band.conditioning.acts() ? Stretch() : band.stretch,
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
    const std::optional<Curve> curve = m_model.measuredCurve();
    const SharedTraces traces = curve ? curve->traces : nullptr;
    const Conditioning& conditioning = m_model.settings().options.conditioning;
    const Request wanted{curve ? traces->serial() : 0, curve ? curve->channel : 0,
                         m_model.stretch(), m_model.settings().visible, conditioning};
    if (wanted == m_asked)
        return;
    constexpr std::size_t costOverSpectrum = 16;
    constexpr std::size_t quickSamples = std::size_t{1} << 17;
    const bool waits = !traces || m_model.shouldWait(costOverSpectrum * m_model.stretch().size());
    const bool otherChannels = get<1>(wanted) != get<1>(m_asked) ||
                               get<3>(wanted) != get<3>(m_asked) || conditioning != get<4>(m_asked);
    // Numbers that belong to something else are worse than none, unless they are about to go.
    if (waits || otherChannels || m_model.stretch().size() > quickSamples) {
        clear();
        emit changed();
    }
    m_asked = waits ? Request() : wanted;
    if (waits)
        return;
    std::function<Subject(Job&)> subject = m_model.subject(m_model.shown());
    for (const OtherFile& file : m_model.otherFiles())
        if (file.traces == traces)
            subject = [data = file.data, channel = get<1>(wanted)](Job&) {
                return Subject{.data = data, .channels = {channel}};
            };
    m_lane.run([traces, subject,
                conditioning](Job& job) { return liveReadings(subject(job), conditioning, job); },
               [this](std::vector<Quantity> readings) {
                   m_values = std::move(readings);
                   emit changed();
               });
}

} // namespace phasor
