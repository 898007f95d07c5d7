#pragma once

#include "app/measure/signal/envelope.h"
#include "app/pipeline/pipeline.h"
#include "app/pipeline/signal/filter_signal.h"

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
    std::optional<Frequency> automaticCutoff;
};

/// A source under a recipe that keeps changing. It belongs to its device's thread.
class LiveSignal {
public:
    explicit LiveSignal(std::shared_ptr<const Source> source);

    FilteredTraces filtered(const Recipe& recipe, Job& job);
    /// With it, exporting what is in view needs no room for a second copy.
    Pipeline& pipeline() { return m_pipeline; }

private:
    std::shared_ptr<const Source> m_source;
    Pipeline m_pipeline;
};

} // namespace phasor
