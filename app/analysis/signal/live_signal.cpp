#include "app/analysis/signal/live_signal.h"

#include "app/analysis/apply.h"
#include "app/data/bulk.h"
#include "app/io/limits.h"
#include "gpu/device.h"

#include <atomic>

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
    : m_source(std::move(source)), m_filter(std::get<Signal>(m_source->data)) {}

std::shared_ptr<const Data> LiveSignal::result(const Recipe& recipe, Job& job) {
    if (recipe.changesNothing())
        return {m_source, &m_source->data};
    std::shared_ptr<const Data> data = m_last.lock();
    if (data && recipe == m_lastRecipe && job.device.engine() == m_lastEngine)
        return data;
    checkRecipeFits(recipe, m_source->data);
    data = shareBulk<Data>(m_filter.apply(recipe, job));
    m_last = data;
    m_lastRecipe = recipe;
    m_lastEngine = job.device.engine();
    return data;
}

Signal LiveSignal::removedPart(const Recipe& recipe, Job& job) {
    const auto& original = std::get<Signal>(m_source->data);
    checkFreeMemory(floatBytes(original));
    Signal removed = std::get<Signal>(*result(recipe, job));
    for (std::size_t c = 0; c < removed.channels.size(); ++c) {
        Channel& channel = removed.channels[c];
        const Channel& whole = original.channels[c];
        // What stands on a pedestal needs more digits than a float has.
        const bool precise = channel.offset != 0 || whole.offset != 0;
        std::vector<double> exact(precise ? whole.samples.size() : 0);
        for (int part = 0; part < Trace(channel).parts(); ++part)
            for (std::size_t i = 0; i < whole.samples.size(); ++i) {
                const double taken = Trace(whole, channel).at(i, part);
                partOf(channel, part)[i] = static_cast<float>(taken);
                if (precise && part == 0)
                    exact[i] = taken;
            }
        channel.offset = 0;
        channel.exact = std::move(exact);
    }
    return removed;
}

FilteredTraces LiveSignal::filtered(const Recipe& recipe, Job& job) {
    if (recipe.changesNothing())
        return {};
    const std::shared_ptr<const Data> data = result(recipe, job);
    const SharedSignal signal(data, &std::get<Signal>(*data));
    return {std::make_shared<const SignalTraces>(signal, nullptr, job),
            std::make_shared<const SignalTraces>(signalIn(m_source), signal, job),
            m_filter.withCutoffs(recipe.filters, job)};
}

} // namespace phasor
