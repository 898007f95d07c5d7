#pragma once

#include "app/steps/step_info.h"

#include <variant>

namespace phasor {

/// A Gaussian notch: gain 0 at its centre, and one half at half its width to either side.
/// On a complex signal it acts on one side of the spectrum only.
struct Notch {
    static constexpr StepInfo info{"notch", ForSignals};

    Frequency frequency;
    Frequency width{4, "bins"};

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Notch&) const = default;
};

/// Notches at a frequency and its multiples.
struct Comb {
    static constexpr StepInfo info{"comb", ForSignals};

    Frequency frequency;
    Frequency width{4, "bins"};
    int harmonics = 0; ///< how many notches; 0 goes on to the Nyquist frequency

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Comb&) const = default;
};

/// A rectangle of the spectrogram: a band of frequencies, removed for a stretch of time.
struct Erase {
    static constexpr StepInfo info{"erase", ForSignals, Place::Erase};
    enum class Unit { Seconds, Samples };

    double from = 0; ///< after the first sample
    double to = 0;
    Frequency low;
    Frequency high;
    Unit unit = Unit::Seconds; ///< of `from` and `to`
    bool fills = true;

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Erase&) const = default;
};

} // namespace phasor
