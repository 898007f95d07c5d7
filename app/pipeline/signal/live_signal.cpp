#include "app/pipeline/signal/live_signal.h"

#include "app/data/limits.h"

namespace phasor {

SharedSignal signalIn(const std::shared_ptr<const Source>& source) {
    return {source, &std::get<Signal>(source->data)};
}

SignalTraces::SignalTraces(SharedSignal signal, SharedSignal minus, const Progress& progress)
    : m_signal(std::move(signal)), m_minus(std::move(minus)) {
    static std::atomic_uint64_t made = 0;
    m_serial = ++made;
    const Progress quiet{.isCancelled = progress.isCancelled};
    for (std::size_t c = 0; c < m_signal->channels.size(); ++c)
        for (int part = 0; part < trace(c).parts(); ++part)
            m_envelopes.emplace_back(trace(c), part, quiet);
}

Trace SignalTraces::trace(std::size_t channel) const {
    const Channel& own = m_signal->channels[channel];
    return m_minus ? Trace(own, m_minus->channels[channel]) : Trace(own);
}

const Envelope& SignalTraces::envelope(std::size_t channel, int part) const {
    return m_envelopes[channel * trace(channel).parts() + part];
}

LiveSignal::LiveSignal(std::shared_ptr<const Source> source)
    : m_source(std::move(source)), m_pipeline({m_source, &m_source->data}) {}

FilteredTraces LiveSignal::filtered(const Recipe& recipe, Job& job) {
    if (recipe.changesNothing())
        return {};
    const std::shared_ptr<const Data> data = m_pipeline.result(recipe, job);
    const SharedSignal signal(data, &std::get<Signal>(*data));
    FilteredTraces traces{std::make_shared<const SignalTraces>(signal, nullptr, job),
                          std::make_shared<const SignalTraces>(signalIn(m_source), signal, job)};
    const std::vector<Pass> passes = m_pipeline.plan(recipe, job);
    for (std::size_t i = 0; i < passes.size() && !traces.automaticCutoff; ++i) {
        Stage& stage = m_pipeline.stage(passes, i, job);
        traces.automaticCutoff = stage.kept<SignalFilter>(std::get<Signal>(stage.input()))
                                     .automaticCutoff(passes[i], job);
    }
    return traces;
}

} // namespace phasor
