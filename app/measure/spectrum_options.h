#pragma once

#include "app/data/fields.h"
#include "app/measure/signal/conditioning.h"
#include "app/measure/window.h"
#include "app/steps/mask/band.h"

namespace phasor {

enum class Detrend { None, Mean, Linear };
enum class SpectrumScale { Amplitude, Decibel, DecibelRms, Rms, Power, Density, RootDensity };
enum class SampleTimes { Own, Periodogram, Even };
enum class SpectrumPart { Magnitude, Phase, Complex };
enum class SpectrumProfileKind { Radial, Rows, Columns };

inline constexpr Choice detrends[] = {{"none", PHASOR_LABEL("Nothing")},
                                      {"mean", PHASOR_LABEL("Mean")},
                                      {"linear", PHASOR_LABEL("Straight line")}};
inline constexpr Choice spectrumScales[] = {{"amplitude"}, {"db"},      {"dbrms"}, {"rms"},
                                            {"power"},     {"density"}, {"asd"}};
inline constexpr Choice spectrumParts[] = {{"magnitude"}, {"phase"}, {"complex"}};

inline constexpr Choice spectrumProfiles[] = {{"radial", PHASOR_LABEL("Over rings")},
                                              {"rows", PHASOR_LABEL("Along rows")},
                                              {"columns", PHASOR_LABEL("Along columns")}};

inline bool isDecibels(SpectrumScale scale) {
    return scale == SpectrumScale::Decibel || scale == SpectrumScale::DecibelRms;
}

inline bool isSquared(SpectrumScale scale) {
    return scale == SpectrumScale::Power || scale == SpectrumScale::Density;
}

inline constexpr const char* trendFold = PHASOR_LABEL("Trend, padding and sides");

/// How a spectrum is measured. It never affects filtering.
struct SpectrumOptions {
    Window window;
    /// Signals: no taper in place of `window` where that would cut away, or swell, a transient.
    bool automaticWindow = false;
    Detrend detrend = Detrend::Mean;

    SpectrumScale scale = SpectrumScale::Amplitude;
    std::size_t segment = 0; ///< signals: Welch's length; 0 is the record
    double overlap = 0.5;    ///< signals
    int padding = 1;         ///< signals: the zero-padding factor

    SpectrumPart part = SpectrumPart::Magnitude;               ///< images
    int page = 0;                                              ///< images
    SpectrumProfileKind profile = SpectrumProfileKind::Radial; ///< images: of a density

    // Of signals.

    bool maxHold = false; ///< the greatest of the segments, in place of their mean power
    SampleTimes times = SampleTimes::Own;
    bool envelope = false;
    std::optional<Band> envelopeBand;
    Conditioning conditioning;
    std::optional<Frequency> shaftSpeed;

    /// How it is measured, and not what is made of it.
    void visitFields(FieldVisitor& visitor);
    void visitWindow(FieldVisitor& visitor);
    void visitSegments(FieldVisitor& visitor, bool shown = true);
    void visitTrendAndPadding(FieldVisitor& visitor);
    /// All that only a signal has, beyond its segments.
    void visitMethod(FieldVisitor& visitor);
    void visitTimes(FieldVisitor& visitor);
    void visitEnvelopeBand(FieldVisitor& visitor);
    void visitShaftSpeed(FieldVisitor& visitor);
    bool operator==(const SpectrumOptions&) const = default;
};

/// "LO:HI", which may be left out.
void visitBand(FieldVisitor& visitor, const Field& field, std::optional<Band>& band);

} // namespace phasor
