#pragma once

#include "app/measure/subject.h"

namespace phasor {

/// A channel's readings laid over each other, period by period.
struct Fold {
    static constexpr MeasurementInfo info{"fold", PHASOR_LABEL("Folded into One Period"),
                                          "Lay a signal's periods over each other", ForSignals,
                                          false};

    std::optional<Frequency> period; ///< by default that of the chosen peak, or the strongest
    bool detrended = true;

    static bool suits(const Signal& signal, std::size_t /*others*/) { return !signal.isComplex(); }
    void visitFields(FieldVisitor& visitor);
    Report measure(const Subject& subject, Job& job) const;
};

} // namespace phasor
