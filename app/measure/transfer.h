#pragma once

#include "app/measure/subject.h"

namespace phasor {

/// How one channel answers another: gain, phase and coherence, and the modes behind them.
struct Transfer {
    static constexpr MeasurementInfo info{"transfer",
                                          PHASOR_LABEL("Frequency Response"),
                                          "Measure how one channel answers another, and its modes",
                                          ForSignals,
                                          false,
                                          "modes"};

    QString input; ///< a channel's name or number; by default the one with blows, or the first
    QString output;
    std::size_t segment = 0;

    static bool suits(const Signal& signal, std::size_t /*others*/) {
        return signal.channels.size() > 1 && !signal.isComplex();
    }
    /// Lets a form list the signal's channels.
    void offerChannelsOf(const Signal& signal);
    void visitFields(FieldVisitor& visitor);
    Report measure(const Subject& subject, Job& job) const;

    struct Offer;
    std::shared_ptr<const Offer> offer;
};

} // namespace phasor
