#pragma once

#include "app/analysis/signal/envelope.h"
#include "app/analysis/signal/filter_signal.h"
#include "gpu/engine.h"

namespace phasor {

using SharedSignal = std::shared_ptr<const Signal>;

/// The signal in a source, which it keeps alive.
SharedSignal signalIn(const std::shared_ptr<const Source>& source);

/// A signal, or the difference of two, with the envelopes to draw it by. It never changes.
class SignalTraces {
public:
    SignalTraces(SharedSignal signal, SharedSignal minus, const Progress& progress);

    const Signal& signal() const { return *m_signal; }
    Trace trace(std::size_t channel) const;
    const Envelope& envelope(std::size_t channel, int part = 0) const;
    /// Tells these traces from all others, without keeping their samples alive.
    std::uint64_t serial() const { return m_serial; }

private:
    SharedSignal m_signal;
    SharedSignal m_minus;
    std::vector<Envelope> m_envelopes;
    std::uint64_t m_serial;
};

using SharedTraces = std::shared_ptr<const SignalTraces>;

struct FilteredTraces {
    SharedTraces result; ///< none where the recipe changes nothing
    SharedTraces removed;
    std::vector<Filter> filters; ///< with the automatic cut-offs filled in
};

/// A source under a recipe that keeps changing. It belongs to its device's thread.
class LiveSignal {
public:
    explicit LiveSignal(std::shared_ptr<const Source> source);

    FilteredTraces filtered(const Recipe& recipe, Job& job);
    /// What applyRecipe gives. The last result is used again while anyone holds it, so that
    /// exporting an hour of sound needs no room for a second copy.
    std::shared_ptr<const Data> result(const Recipe& recipe, Job& job);
    /// The source less the result.
    Signal removedPart(const Recipe& recipe, Job& job);

private:
    std::shared_ptr<const Source> m_source;
    SignalFilter m_filter;
    std::weak_ptr<const Data> m_last;
    Recipe m_lastRecipe;
    gpu::Engine m_lastEngine = gpu::Engine::Auto;
};

} // namespace phasor
