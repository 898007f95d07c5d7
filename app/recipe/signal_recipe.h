#pragma once

#include "app/recipe/fields.h"

#include <variant>

namespace phasor {

/// A Gaussian notch: gain 0 at its centre, and one half at half its width to either side.
/// On a complex signal it acts on one side of the spectrum only.
struct Notch {
    static constexpr const char* key = "notch";

    Frequency frequency;
    Frequency width{4, "bins"};

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Notch&) const = default;
};

/// Notches at a frequency and its multiples.
struct Comb {
    static constexpr const char* key = "comb";

    Frequency frequency;
    Frequency width{4, "bins"};
    int harmonics = 0; ///< how many notches; 0 goes on to the Nyquist frequency

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Comb&) const = default;
};

/// A rectangle of the spectrogram: a band of frequencies, removed for a stretch of time.
struct Erase {
    static constexpr const char* key = "erase";
    enum class Unit { Seconds, Samples };

    double from = 0; ///< after the first sample
    double to = 0;
    Frequency low;
    Frequency high;
    Unit unit = Unit::Seconds; ///< of `from` and `to`

    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Erase&) const = default;
};

/// The shapes that only signals take.
using SignalShapes = std::variant<Notch, Comb, Erase>;

struct SignalSettings {
    /// The noise that Denoise learnt, as density per native frequency unit: `noiseBins` values for
    /// each channel, evenly spaced from `noiseLow` to `noiseHigh`. Empty means "estimate it".
    std::vector<double> noise;
    int noiseBins = 0;
    double noiseLow = 0;
    double noiseHigh = 0;

    void visitFields(FieldVisitor& visitor);
    bool operator==(const SignalSettings&) const = default;
};

} // namespace phasor
