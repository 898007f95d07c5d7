#pragma once

#include "app/steps/step_info.h"

namespace phasor {

/// How a pass band's gain falls around its cut-off, where it is one half.
struct Rolloff {
    enum class Curve { Ideal, Gaussian, Butterworth };
    Curve curve = Curve::Butterworth;
    int order = 4;

    double lowPassGain(double frequency, double cutoff) const;
    bool operator==(const Rolloff&) const = default;
};

/// Reads "ideal", "gaussian" or "butterworth:N". Throws UsageError.
Rolloff parseRolloff(const QString& text);

/// The pass bands, which every kind of data shares; rings in an image's spectrum.
struct Band {
    static constexpr StepInfo info{"band", ForAll};
    enum class Type { LowPass, HighPass, BandPass, BandStop };

    Type type = Type::LowPass;
    Frequency low;  ///< the high-pass edge; unused by a low-pass
    Frequency high; ///< the low-pass edge; unused by a high-pass
    Rolloff rolloff;
    bool automatic = false; ///< a low-pass whose edge is picked from the noise floor

    bool usesLow() const { return type != Type::LowPass; }
    bool usesHigh() const { return type != Type::HighPass; }
    bool hasTwoEdges() const { return usesLow() && usesHigh(); }
    QString title() const;
    void visitFields(FieldVisitor& visitor);
    bool operator==(const Band&) const = default;
};

/// A band with its edges in native units and in rising order, even when given as periods.
struct BandGain {
    BandGain(const Band& band, const Sampling& sampling);
    double operator()(double frequency) const;

    Band::Type type;
    Rolloff rolloff;
    double low = 0;
    double high = 0;
    bool signedEdges = false; ///< two edges on a complex signal: only their side is affected

private:
    double passGain(double frequency) const;
};

/// Reads F, "auto" or LO:HI, as the type calls for. Throws UsageError.
Band parseBand(Band::Type type, const QString& text);

} // namespace phasor
